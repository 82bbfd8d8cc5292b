// Each word of the input is its own index, so a value tells where it was read.
// INPUT: 0.0 1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0 9.0 10.0 11.0 12.0 13.0 14.0 15.0 16.0 17.0 18.0 19.0
// INPUT: 20.0 21.0 22.0 23.0 24.0 25.0 26.0 27.0 28.0 29.0 30.0 31.0 32.0 33.0 34.0 35.0 36.0 37.0 38.0 39.0
// INPUT: 40.0 41.0 42.0 43.0 44.0 45.0 46.0 47.0 48.0 49.0 50.0 51.0 52.0 53.0 54.0 55.0 56.0 57.0 58.0 59.0
struct Item { float weight; float4 color; float tight[3]; row_major float2x2 rows; float2x2 columns; };
[[vk::binding(1)]] StructuredBuffer<Item> items;

struct Result { float weight, color, tight, row, column; uint stride; bool flag; float2x2 columns; };
[[vk::binding(0)]] RWStructuredBuffer<Result> results;

[numthreads(1, 1, 1)]
void main() {
    Item item = items.Load(1);
    Result result;
    result.weight = item.weight;            // OUTPUT: 20.0
    result.color = items[1].color.x;        // OUTPUT: 24.0
    result.tight = item.tight[2];           // OUTPUT: 30.0
    result.row = item.rows[0][1];           // OUTPUT: 33.0
    result.column = items[1].columns[0][1]; // OUTPUT: 38.0
    uint count;
    items.GetDimensions(count, result.stride); // OUTPUT: 80
    result.flag = count == 12;              // OUTPUT: 1 0
    result.columns = item.rows;             // OUTPUT: 32.0 34.0 33.0 35.0
    results[0] = result;
}
