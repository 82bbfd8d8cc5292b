module vault;
import helper;

int hidden() { return 1; }
public struct Vault {
    private int secret;
    int internal_count;
    public int shown;
}
