import buffers;
// INPUT: 7 -7 2 7.5

[numthreads(1, 1, 1)]
void main() {
    let seven = inputs[0];
    let minus = inputs[1];
    var two: int = inputs[2];
    let real = asfloat(inputs[3]);
    put(int3(minus / two, minus % two, seven % -two));          // OUTPUT: -3 -1 1
    put(float2(-real % two, fmod(real, -2.0)));                 // OUTPUT: -1.5 1.5
    put(int2(seven << two, minus >> two));                      // OUTPUT: 28 -2
    put(minus / uint(two));                                     // OUTPUT: 0x7ffffffc
    put(seven / 2.0);                                           // OUTPUT: 3.5
    put(int3(int(-real), int(bool(two)), sign(-real)));         // OUTPUT: -7 1 -1
    put(int4(int8_t(seven * 20), uint8_t(minus), int16_t(seven << 13), uint16_t(minus))); // OUTPUT: -116 249 -8192 65529
    put(float(half(2048 + two) + half(0.5)));                   // OUTPUT: 2050.0
    put(bit_cast<int2>(int64_t(minus) << 32 | 5));              // OUTPUT: 5 -7
    put(reinterpret<int>(float(two)));                          // OUTPUT: 0x40000000
    put(int2(int.maxValue, int(uint16_t.maxValue)));            // OUTPUT: 0x7fffffff 65535
    put(reversebits(uint(seven)));                              // OUTPUT: 0xe0000000
    put(int3(countbits(uint64_t(minus)), firstbithigh(minus), firstbitlow(two))); // OUTPUT: 62 2 1

    let wide = float2x3(1, two, 3, 4, 5, 6);
    put(wide[1]);                                               // OUTPUT: 4.0 5.0 6.0
    put(mul(wide, float3(1, 10, 100)));                         // OUTPUT: 321.0 654.0
    put(mul(float2(1, 10), wide));                              // OUTPUT: 41.0 52.0 63.0
    put(mul(wide, transpose(wide))[1]);                         // OUTPUT: 32.0 77.0
    put((wide * wide)[0]);                                      // OUTPUT: 1.0 4.0 9.0
}
