interface IShape { float area(); }
struct Square : IShape { float area() { return 1; } }
struct Circle : IShape { float area() { return 3; } }
StructuredBuffer<IShape> shapes;                //~ ERROR E0305 dynamic dispatch

[Differentiable]
float squared(float x) { return x * x; }

[numthreads(1, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    fwd_diff(squared);                          //~ ERROR E0305 derivatives
    CoopVec<float, 4> cooperative;              //~ ERROR E0305 cooperative
    IShape shape = Square();
    if (lane == 0) shape = Circle();            //~ ERROR E0305 dynamic dispatch
    shapes[0].area();
}
