import modules.vault;

[numthreads(1, 1, 1)]
void main() {
    Vault box;
    box.shown = hidden();                       //~ ERROR E0404 `hidden`
    box.secret = 1;                             //~ ERROR E0404 `secret`
    box.internal_count = 1;                     //~ ERROR E0404 `internal_count`
}
