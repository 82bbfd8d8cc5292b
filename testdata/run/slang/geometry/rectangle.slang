implementing plane_shapes;

public struct Rectangle {
    private int2 size;
    public __init(int width, int height) { size = int2(width, height); }
    public int perimeter() { measured++; return scale() * (size.x + size.y); }
}
