# Five veterans.
ruleset: gallowdark
name: Hull Breakers
members:
  - {name: Ingot, kind: veteran}
  - {name: Jarl, kind: veteran}
  - {name: Kestrel, kind: veteran}
  - {name: Lathe, kind: veteran}
  - {name: Maul, kind: veteran}
