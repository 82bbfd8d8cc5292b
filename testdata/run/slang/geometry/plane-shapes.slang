module plane_shapes;
__exported import units;
__include rectangle;

// The shader that imports this has a function of the same name.
int scale() { return 2; }
