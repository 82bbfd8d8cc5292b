import egg;
