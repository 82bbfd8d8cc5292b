#version 450
int answer() {
    return; //~ ERROR E0701
}

void main() {
    break; //~ ERROR E0700
    switch (answer()) {
    case 1: break;
    case 1: break; //~ ERROR E0700
    }
}
