// Written by tools/gen_tables.py. Do not edit.
#ifndef MORAY_GEN_SERPENT_CIRCUITS_H
#define MORAY_GEN_SERPENT_CIRCUITS_H

#include <stdint.h>

// sboxN computes SN(x) ^ SN(0) in each of 32 columns, and inverseN undoes that.
typedef void serpent_circuit(uint32_t x[4]);

static inline void serpent_sbox0(uint32_t x[4]) {
    const uint32_t t0 = x[0] ^ x[3];
    const uint32_t t1 = x[2] ^ x[3];
    const uint32_t t2 = x[0] & x[3];
    const uint32_t t3 = x[1] ^ t2;
    const uint32_t t4 = x[0] ^ t1;
    const uint32_t t5 = t0 & x[1];
    const uint32_t t6 = t5 ^ t1;
    const uint32_t t7 = t3 | t1;
    const uint32_t t8 = t3 ^ t4;
    const uint32_t t9 = t4 & t6;
    const uint32_t t10 = t9 ^ t8;
    const uint32_t t11 = t0 ^ t10;
    const uint32_t t12 = t7 ^ t10;
    const uint32_t t13 = t12 ^ t6;
    x[0] = t12;
    x[1] = t13;
    x[2] = t11;
    x[3] = t8;
}

static inline void serpent_sbox1(uint32_t x[4]) {
    const uint32_t t0 = x[0] ^ x[1];
    const uint32_t t1 = x[0] | x[1];
    const uint32_t t2 = t1 ^ x[2];
    const uint32_t t3 = x[3] & t0;
    const uint32_t t4 = t2 ^ t3;
    const uint32_t t5 = t0 ^ x[3];
    const uint32_t t6 = x[0] ^ t2;
    const uint32_t t7 = x[3] ^ t6;
    const uint32_t t8 = t2 & t5;
    const uint32_t t9 = t8 ^ t6;
    const uint32_t t10 = t4 & t6;
    const uint32_t t11 = t10 ^ t5;
    const uint32_t t12 = t9 ^ t10;
    const uint32_t t13 = t4 ^ t11;
    x[0] = t12;
    x[1] = t11;
    x[2] = t7;
    x[3] = t13;
}

static inline void serpent_sbox2(uint32_t x[4]) {
    const uint32_t t0 = x[2] & x[0];
    const uint32_t t1 = x[3] ^ t0;
    const uint32_t t2 = x[2] ^ x[1];
    const uint32_t t3 = x[3] | x[0];
    const uint32_t t4 = t3 ^ x[1];
    const uint32_t t5 = t2 ^ x[0];
    const uint32_t t6 = t1 ^ t2;
    const uint32_t t7 = t1 & x[1];
    const uint32_t t8 = t5 ^ t7;
    const uint32_t t9 = t5 & t4;
    const uint32_t t10 = t9 ^ t1;
    const uint32_t t11 = t4 ^ t10;
    const uint32_t t12 = t11 ^ t8;
    x[0] = t6;
    x[1] = t12;
    x[2] = t10;
    x[3] = t8;
}

static inline void serpent_sbox3(uint32_t x[4]) {
    const uint32_t t0 = x[1] ^ x[3];
    const uint32_t t1 = x[0] | x[3];
    const uint32_t t2 = x[1] & x[0];
    const uint32_t t3 = x[2] ^ x[0];
    const uint32_t t4 = t2 | t3;
    const uint32_t t5 = x[2] & t1;
    const uint32_t t6 = t5 ^ t0;
    const uint32_t t7 = t0 & t1;
    const uint32_t t8 = t6 ^ t1;
    const uint32_t t9 = t2 ^ t6;
    const uint32_t t10 = t4 ^ t7;
    const uint32_t t11 = t2 & t10;
    const uint32_t t12 = t8 ^ t11;
    const uint32_t t13 = t8 & t10;
    const uint32_t t14 = t13 ^ t9;
    const uint32_t t15 = t4 ^ t9;
    x[0] = t14;
    x[1] = t12;
    x[2] = t10;
    x[3] = t15;
}

static inline void serpent_sbox4(uint32_t x[4]) {
    const uint32_t t0 = x[0] ^ x[3];
    const uint32_t t1 = x[1] ^ t0;
    const uint32_t t2 = t0 & x[3];
    const uint32_t t3 = t2 ^ x[2];
    const uint32_t t4 = x[1] & t1;
    const uint32_t t5 = t3 ^ t4;
    const uint32_t t6 = t3 ^ x[3];
    const uint32_t t7 = x[1] | t3;
    const uint32_t t8 = t7 ^ t0;
    const uint32_t t9 = t6 ^ x[1];
    const uint32_t t10 = t6 | t5;
    const uint32_t t11 = t10 ^ t1;
    const uint32_t t12 = t8 | t10;
    const uint32_t t13 = t12 ^ t9;
    x[0] = t5;
    x[1] = t13;
    x[2] = t11;
    x[3] = t8;
}

static inline void serpent_sbox5(uint32_t x[4]) {
    const uint32_t t0 = x[1] ^ x[0];
    const uint32_t t1 = t0 ^ x[3];
    const uint32_t t2 = x[3] | t0;
    const uint32_t t3 = t2 ^ x[1];
    const uint32_t t4 = x[1] | t0;
    const uint32_t t5 = x[2] ^ t4;
    const uint32_t t6 = t3 ^ t5;
    const uint32_t t7 = t3 & t5;
    const uint32_t t8 = t5 ^ t0;
    const uint32_t t9 = t1 ^ t7;
    const uint32_t t10 = x[3] | t6;
    const uint32_t t11 = t10 ^ t0;
    const uint32_t t12 = t7 | t9;
    const uint32_t t13 = t8 ^ t12;
    x[0] = t6;
    x[1] = t11;
    x[2] = t9;
    x[3] = t13;
}

static inline void serpent_sbox6(uint32_t x[4]) {
    const uint32_t t0 = x[3] ^ x[0];
    const uint32_t t1 = x[3] & x[0];
    const uint32_t t2 = x[3] ^ x[1];
    const uint32_t t3 = x[1] ^ x[2];
    const uint32_t t4 = t1 ^ t3;
    const uint32_t t5 = t0 & t3;
    const uint32_t t6 = x[1] ^ t0;
    const uint32_t t7 = x[1] ^ t4;
    const uint32_t t8 = t2 ^ t5;
    const uint32_t t9 = t7 | t8;
    const uint32_t t10 = t6 ^ t9;
    const uint32_t t11 = t6 & t8;
    const uint32_t t12 = t7 ^ t11;
    const uint32_t t13 = t10 ^ t8;
    x[0] = t13;
    x[1] = t4;
    x[2] = t10;
    x[3] = t12;
}

static inline void serpent_sbox7(uint32_t x[4]) {
    const uint32_t t0 = x[2] ^ x[1];
    const uint32_t t1 = x[1] ^ x[0];
    const uint32_t t2 = t0 & t1;
    const uint32_t t3 = t2 ^ x[3];
    const uint32_t t4 = x[3] | t1;
    const uint32_t t5 = t0 ^ x[0];
    const uint32_t t6 = t5 | t4;
    const uint32_t t7 = t6 ^ t3;
    const uint32_t t8 = x[0] ^ t7;
    const uint32_t t9 = x[0] & t3;
    const uint32_t t10 = t1 ^ t3;
    const uint32_t t11 = t9 ^ t5;
    const uint32_t t12 = t5 & t11;
    const uint32_t t13 = t10 ^ t12;
    const uint32_t t14 = t8 | t10;
    const uint32_t t15 = t14 & t11;
    const uint32_t t16 = t3 ^ t15;
    x[0] = t8;
    x[1] = t13;
    x[2] = t16;
    x[3] = t11;
}

static inline void serpent_inverse0(uint32_t x[4]) {
    const uint32_t t0 = x[1] ^ x[0];
    const uint32_t t1 = x[1] & x[0];
    const uint32_t t2 = t0 & x[3];
    const uint32_t t3 = x[2] ^ t1;
    const uint32_t t4 = t3 ^ x[3];
    const uint32_t t5 = t2 ^ x[1];
    const uint32_t t6 = t5 ^ t0;
    const uint32_t t7 = t4 ^ t5;
    const uint32_t t8 = t7 & t3;
    const uint32_t t9 = t6 ^ t8;
    const uint32_t t10 = t6 | t7;
    const uint32_t t11 = t3 ^ t10;
    const uint32_t t12 = t9 ^ t7;
    x[0] = t12;
    x[1] = t11;
    x[2] = t4;
    x[3] = t9;
}

static inline void serpent_inverse1(uint32_t x[4]) {
    const uint32_t t0 = x[1] ^ x[3];
    const uint32_t t1 = t0 ^ x[2];
    const uint32_t t2 = x[3] & t0;
    const uint32_t t3 = x[0] | t0;
    const uint32_t t4 = t3 ^ x[1];
    const uint32_t t5 = t1 ^ x[0];
    const uint32_t t6 = t2 ^ t5;
    const uint32_t t7 = t4 ^ t1;
    const uint32_t t8 = t4 | x[2];
    const uint32_t t9 = t6 | t7;
    const uint32_t t10 = t5 ^ t8;
    const uint32_t t11 = t9 ^ t1;
    const uint32_t t12 = t4 ^ t9;
    x[0] = t12;
    x[1] = t11;
    x[2] = t10;
    x[3] = t6;
}

static inline void serpent_inverse2(uint32_t x[4]) {
    const uint32_t t0 = x[2] ^ x[1];
    const uint32_t t1 = t0 ^ x[3];
    const uint32_t t2 = x[0] ^ t0;
    const uint32_t t3 = t1 & x[1];
    const uint32_t t4 = x[2] | t1;
    const uint32_t t5 = x[0] ^ t1;
    const uint32_t t6 = t3 ^ t2;
    const uint32_t t7 = t3 ^ t4;
    const uint32_t t8 = t5 ^ t7;
    const uint32_t t9 = t5 & t6;
    const uint32_t t10 = t6 | t7;
    const uint32_t t11 = t9 ^ t10;
    const uint32_t t12 = t8 ^ t10;
    const uint32_t t13 = t10 ^ t1;
    x[0] = t6;
    x[1] = t13;
    x[2] = t12;
    x[3] = t11;
}

static inline void serpent_inverse3(uint32_t x[4]) {
    const uint32_t t0 = x[3] ^ x[1];
    const uint32_t t1 = x[1] ^ x[2];
    const uint32_t t2 = x[1] & t1;
    const uint32_t t3 = t2 ^ x[0];
    const uint32_t t4 = t3 | x[3];
    const uint32_t t5 = t0 & t3;
    const uint32_t t6 = x[1] ^ t5;
    const uint32_t t7 = t1 ^ t4;
    const uint32_t t8 = t7 & t4;
    const uint32_t t9 = t0 ^ t8;
    const uint32_t t10 = t6 ^ t8;
    const uint32_t t11 = t9 ^ t3;
    const uint32_t t12 = t6 | t7;
    const uint32_t t13 = t12 ^ t3;
    const uint32_t t14 = t10 ^ t13;
    x[0] = t7;
    x[1] = t13;
    x[2] = t11;
    x[3] = t14;
}

static inline void serpent_inverse4(uint32_t x[4]) {
    const uint32_t t0 = x[1] | x[0];
    const uint32_t t1 = t0 ^ x[2];
    const uint32_t t2 = t1 ^ x[1];
    const uint32_t t3 = x[0] | x[2];
    const uint32_t t4 = x[3] | t3;
    const uint32_t t5 = t4 ^ t1;
    const uint32_t t6 = x[3] & t1;
    const uint32_t t7 = t5 ^ x[3];
    const uint32_t t8 = x[3] ^ x[0];
    const uint32_t t9 = t8 ^ t2;
    const uint32_t t10 = t7 | t8;
    const uint32_t t11 = t9 | t6;
    const uint32_t t12 = t6 ^ t9;
    const uint32_t t13 = t10 & t11;
    const uint32_t t14 = x[0] ^ t13;
    const uint32_t t15 = t9 ^ t10;
    x[0] = t15;
    x[1] = t7;
    x[2] = t14;
    x[3] = t12;
}

static inline void serpent_inverse5(uint32_t x[4]) {
    const uint32_t t0 = x[1] ^ x[2];
    const uint32_t t1 = x[1] & t0;
    const uint32_t t2 = x[3] ^ t1;
    const uint32_t t3 = x[3] & x[0];
    const uint32_t t4 = t0 ^ t3;
    const uint32_t t5 = x[0] & t0;
    const uint32_t t6 = x[0] | t2;
    const uint32_t t7 = t5 ^ t6;
    const uint32_t t8 = t6 ^ x[1];
    const uint32_t t9 = t7 & x[1];
    const uint32_t t10 = t4 ^ t9;
    const uint32_t t11 = t8 | t4;
    const uint32_t t12 = x[0] ^ t11;
    const uint32_t t13 = t10 ^ t12;
    const uint32_t t14 = t10 ^ t8;
    x[0] = t10;
    x[1] = t14;
    x[2] = t13;
    x[3] = t7;
}

static inline void serpent_inverse6(uint32_t x[4]) {
    const uint32_t t0 = x[0] ^ x[2];
    const uint32_t t1 = x[2] & x[0];
    const uint32_t t2 = t1 ^ x[1];
    const uint32_t t3 = x[2] ^ x[3];
    const uint32_t t4 = t0 & x[3];
    const uint32_t t5 = t4 ^ t2;
    const uint32_t t6 = t3 ^ t2;
    const uint32_t t7 = t5 & t6;
    const uint32_t t8 = x[1] ^ t7;
    const uint32_t t9 = t0 ^ t8;
    const uint32_t t10 = x[1] & t5;
    const uint32_t t11 = t6 ^ t0;
    const uint32_t t12 = t10 ^ t6;
    const uint32_t t13 = t5 ^ t12;
    x[0] = t13;
    x[1] = t11;
    x[2] = t9;
    x[3] = t12;
}

static inline void serpent_inverse7(uint32_t x[4]) {
    const uint32_t t0 = x[0] | x[2];
    const uint32_t t1 = x[1] ^ t0;
    const uint32_t t2 = x[2] ^ x[3];
    const uint32_t t3 = x[3] | x[2];
    const uint32_t t4 = x[3] & x[0];
    const uint32_t t5 = t4 ^ x[1];
    const uint32_t t6 = t1 | t3;
    const uint32_t t7 = x[0] ^ t1;
    const uint32_t t8 = t7 ^ t6;
    const uint32_t t9 = t5 ^ t6;
    const uint32_t t10 = t8 ^ t2;
    const uint32_t t11 = t5 & t1;
    const uint32_t t12 = t2 ^ t11;
    const uint32_t t13 = t12 & t10;
    const uint32_t t14 = t13 ^ t1;
    const uint32_t t15 = t9 ^ t14;
    x[0] = t14;
    x[1] = t10;
    x[2] = t15;
    x[3] = t12;
}

#endif
