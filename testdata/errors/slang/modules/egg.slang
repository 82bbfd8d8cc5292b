import hen;
