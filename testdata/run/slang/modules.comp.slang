import buffers;
import geometry.plane_shapes;
import geometry.units;
// INPUT: 3

int scale() { return 100; }
extension Rectangle { int scaled() { return perimeter() * scale(); } }

[numthreads(1, 1, 1)]
void main() {
    let rectangle = Rectangle(inputs[0], counts.DOZEN);
    put(rectangle.perimeter());     // OUTPUT: 30
    put(rectangle.scaled());        // OUTPUT: 3000
    // A module that is reached in two ways has its variables once.
    put(measured);                  // OUTPUT: 2
}
