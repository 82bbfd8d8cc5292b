RWStructuredBuffer<int> left, right;

[numthreads(2, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    RWStructuredBuffer<int> chosen = left;
    if (lane == 0) chosen = right;
    chosen[0] = 1;                              //~ ERROR E0514
}
