// Written by tools/gen_tables.py. Do not edit.
#ifndef MORAY_GEN_TWOFISH_CIRCUITS_H
#define MORAY_GEN_TWOFISH_CIRCUITS_H

#include "portable/slices.h"

// With these circuits as its tables, a q gives q(x) ^ q(0).
static const uint32_t twofish_q_of_0[2] = {0xa9, 0x75};

static inline void twofish_q0_t0(wide x[4]) {
    const wide t0 = x[3] & x[0];
    const wide t1 = t0 ^ x[1];
    const wide t2 = t1 & x[1];
    const wide t3 = x[2] ^ t2;
    const wide t4 = x[3] ^ t3;
    const wide t5 = x[0] ^ t4;
    const wide t6 = t5 & x[1];
    const wide t7 = t6 ^ t4;
    const wide t8 = t3 & t6;
    const wide t9 = t1 ^ t8;
    const wide t10 = t9 | t7;
    const wide t11 = t10 ^ t5;
    const wide t12 = t3 ^ t9;
    const wide t13 = t11 ^ t7;
    x[0] = t11;
    x[1] = t12;
    x[2] = t3;
    x[3] = t13;
}

static inline void twofish_q0_t1(wide x[4]) {
    const wide t0 = x[1] ^ x[2];
    const wide t1 = x[2] | x[0];
    const wide t2 = ~t0 & x[0];
    const wide t3 = x[0] ^ x[1];
    const wide t4 = ~t3 & t0;
    const wide t5 = t4 ^ x[3];
    const wide t6 = t5 & t1;
    const wide t7 = t6 ^ x[1];
    const wide t8 = x[3] ^ t7;
    const wide t9 = t6 | t2;
    const wide t10 = ~t7 & t9;
    const wide t11 = t9 | t3;
    const wide t12 = t10 ^ t1;
    const wide t13 = t11 ^ t2;
    x[0] = t8;
    x[1] = t9;
    x[2] = t13;
    x[3] = t12;
}

static inline void twofish_q0_t2(wide x[4]) {
    const wide t0 = x[2] & x[0];
    const wide t1 = x[3] ^ t0;
    const wide t2 = x[1] & x[2];
    const wide t3 = t2 ^ x[0];
    const wide t4 = x[3] & t3;
    const wide t5 = t4 ^ x[1];
    const wide t6 = ~x[0] & t5;
    const wide t7 = t1 | t6;
    const wide t8 = t7 ^ t4;
    const wide t9 = x[2] | t1;
    const wide t10 = t5 ^ t3;
    const wide t11 = t10 | t7;
    const wide t12 = t9 ^ t5;
    const wide t13 = t11 ^ x[2];
    x[0] = t10;
    x[1] = t8;
    x[2] = t12;
    x[3] = t13;
}

static inline void twofish_q0_t3(wide x[4]) {
    const wide t0 = x[2] ^ x[3];
    const wide t1 = ~t0 & x[0];
    const wide t2 = x[1] ^ t1;
    const wide t3 = x[2] ^ t2;
    const wide t4 = t3 & t2;
    const wide t5 = t4 ^ x[3];
    const wide t6 = t2 & x[3];
    const wide t7 = x[0] ^ t6;
    const wide t8 = t7 & t5;
    const wide t9 = t8 ^ t3;
    const wide t10 = t3 & t7;
    const wide t11 = t2 ^ t10;
    const wide t12 = t9 ^ t7;
    x[0] = t11;
    x[1] = t12;
    x[2] = t5;
    x[3] = t9;
}

static inline void twofish_q1_t0(wide x[4]) {
    const wide t0 = ~x[3] & x[2];
    const wide t1 = t0 | x[0];
    const wide t2 = t1 ^ x[2];
    const wide t3 = x[3] & x[1];
    const wide t4 = t2 | t3;
    const wide t5 = t1 ^ x[1];
    const wide t6 = t5 ^ x[3];
    const wide t7 = t3 | t6;
    const wide t8 = t7 ^ t2;
    const wide t9 = t5 & t8;
    const wide t10 = t9 | t3;
    const wide t11 = t7 & t9;
    const wide t12 = t11 ^ x[1];
    const wide t13 = t10 ^ x[0];
    x[0] = t8;
    x[1] = t4;
    x[2] = t12;
    x[3] = t13;
}

static inline void twofish_q1_t1(wide x[4]) {
    const wide t0 = x[0] ^ x[2];
    const wide t1 = t0 ^ x[1];
    const wide t2 = t1 & x[3];
    const wide t3 = x[3] ^ x[1];
    const wide t4 = t0 & t3;
    const wide t5 = t4 ^ x[1];
    const wide t6 = ~t5 & x[0];
    const wide t7 = t2 | t6;
    const wide t8 = t7 | x[2];
    const wide t9 = t8 ^ t3;
    const wide t10 = t9 | t6;
    const wide t11 = t10 ^ x[2];
    const wide t12 = t9 ^ t5;
    x[0] = t9;
    x[1] = t11;
    x[2] = t12;
    x[3] = t7;
}

static inline void twofish_q1_t2(wide x[4]) {
    const wide t0 = x[2] & x[1];
    const wide t1 = t0 ^ x[3];
    const wide t2 = x[3] & x[1];
    const wide t3 = x[0] ^ t2;
    const wide t4 = ~x[1] & x[0];
    const wide t5 = x[1] ^ t3;
    const wide t6 = t1 ^ t4;
    const wide t7 = ~t3 & t1;
    const wide t8 = t7 ^ x[2];
    const wide t9 = t8 ^ t6;
    const wide t10 = t7 | t9;
    const wide t11 = t5 ^ t10;
    const wide t12 = t8 | t5;
    const wide t13 = t12 ^ t3;
    x[0] = t13;
    x[1] = t9;
    x[2] = t8;
    x[3] = t11;
}

static inline void twofish_q1_t3(wide x[4]) {
    const wide t0 = x[3] ^ x[2];
    const wide t1 = x[0] ^ t0;
    const wide t2 = ~t1 & x[3];
    const wide t3 = x[1] ^ t2;
    const wide t4 = t0 | t3;
    const wide t5 = t4 ^ x[3];
    const wide t6 = t5 | x[0];
    const wide t7 = t3 ^ t6;
    const wide t8 = t7 | t2;
    const wide t9 = x[3] & t8;
    const wide t10 = x[2] ^ t9;
    const wide t11 = t8 ^ t10;
    const wide t12 = t9 | t11;
    const wide t13 = t12 ^ t1;
    x[0] = t5;
    x[1] = t13;
    x[2] = t10;
    x[3] = t7;
}

#endif
