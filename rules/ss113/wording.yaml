# How this ruleset's own words read on a printed sheet.
format: 1

procedures:
  offend: "{who} meets an Offensive Check of {dice} dice ({roll}) with a Defensive Check"
