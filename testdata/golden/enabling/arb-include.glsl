layout(binding = 0) buffer Out { uint total; };
