// Memory cannot hold a descriptor, least of all that of its own buffer.
struct Node {
    float value;
    StructuredBuffer<Node> next;
    Node following(int index) { return next[index]; }
}
StructuredBuffer<Node> nodes;
RWStructuredBuffer<float> results;

[numthreads(1, 1, 1)]
void main() {
    results[0] = nodes[0].value; //~ ERROR E0305 elements hold resources
}
