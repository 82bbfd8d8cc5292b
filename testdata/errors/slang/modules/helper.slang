module helper;

public int assist() { return 1; }
