interface IShape { float area(); }
interface ISource { associatedtype Item; }
struct Blob : IShape {}                                         //~ ERROR E0513 `area`
struct Misfit : IShape { float area(int scale) { return 1; } }  //~ ERROR E0513 `area`
struct Dry : ISource {}                                         //~ ERROR E0513 `Item`
struct Stranger { float area() { return 1; } }

float measure<S : IShape>(S shape) { return shape.area(); }
struct Holder<S : IShape> { S shape; }

[numthreads(1, 1, 1)]
void main() {
    measure(Stranger());                                        //~ ERROR `Stranger` `IShape`
    Holder<int> holder;                                         //~ ERROR E0513 `int` `IShape`
}
