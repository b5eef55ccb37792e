in_place:
  declared_momentum: {ParamOut: Param, VelocityOut: Velocity}
  declared_tally: {Out: zeros}
  misdeclared: {Out: Nothing}
  no_such_operator: {Out: X}
