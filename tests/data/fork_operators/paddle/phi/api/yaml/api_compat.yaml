- api : triple
  extra :
    attrs : [bool is_test = false]
