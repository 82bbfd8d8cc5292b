import buffers;
// INPUT: 3

interface IAnimal { int legs(); }
interface IBird : IAnimal {}
struct Cat : IAnimal { int legs() { return 4; } }
struct Hen : IBird { int legs() { return 2; } }

int kind(int value) { return 1; }
int kind(uint value) { return 2; }
int kind(float value) { return 3; }
int kind(int64_t value) { return 4; }
int kind<T : IAnimal>(T animal) { return 5; }
int kind(Cat cat) { return 6; }

// In a generic, a call is bound by the constraints, and not by the type that is given later.
int kind_of_animal<T : IAnimal>(T animal) { return kind(animal); }
int is_cat<T : IAnimal>(T animal) { return animal is Cat ? 1 : 0; }

struct Box<T> { T held; }
extension<T : IAnimal> Box<T> : IAnimal { int legs() { return held.legs() + 1; } }
extension Box<int> { int doubled() { return 2 * held; } }

namespace outer.inner { int depth() { return 2; } }
namespace outer { int depth() { return 1; } int sum() { return depth() * 10 + inner.depth(); } }

int scale(int value, int factor = 3) { return value * factor; }

[numthreads(1, 1, 1)]
void main() {
    let three = inputs[0];
    put(int4(kind(three), kind(3u), kind(1.5), kind(1ll)));     // OUTPUT: 1 2 3 4
    put(int3(kind(three + 1u), kind(three * 0.5), kind(half(1)))); // OUTPUT: 2 3 3
    put(int3(kind(Hen()), kind(Cat()), kind_of_animal(Cat()))); // OUTPUT: 5 6 5
    put(int2(is_cat(Cat()), is_cat(Hen())));                    // OUTPUT: 1 0
    Box<Box<Hen>> boxed = {};
    put(int3(boxed.legs(), kind(boxed), Box<int>(three).doubled())); // OUTPUT: 4 5 6
    put(int2(outer::sum(), scale(three)));                      // OUTPUT: 12 9
}
