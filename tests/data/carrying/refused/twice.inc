inline ELEMENT Halved(ELEMENT value) { return value / 2; }
