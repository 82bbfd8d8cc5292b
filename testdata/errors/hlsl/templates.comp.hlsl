template <typename T> T halve(T value) { return value / 2; }    //~ ERROR `/` `Light`
template <typename T> T zero() { return (T)0; }
template <typename T, int N> struct Row { T items[N]; };
struct Light { float3 color; };

[numthreads(1, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    halve((Light)0);
    zero();                                     //~ ERROR `zero`
    Row<float> short_of_one;                    //~ ERROR `Row`
    Row<float, lane> unknown;                   //~ ERROR constant
    Light<int> plain;                           //~ ERROR no generic arguments
}
