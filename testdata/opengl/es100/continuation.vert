// The next line is code. \
float visible; //~^ WARNING W0301 comment
#define LONG 1.0 + \
    2.0 //~^ ERROR E0301 continuing
void main() { gl_Position = vec4(visible + LONG); }
