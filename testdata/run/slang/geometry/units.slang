module units;

public static int measured = 0;
public namespace counts { public static const int DOZEN = 12; }
