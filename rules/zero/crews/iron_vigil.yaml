# Five veterans in Power Armor.
name: The Iron Vigil
ship: war
size: 4
edge: armored_force
commander:
  name: Strand
  points: {life: 1, combat: 2}
  gear: [energy_missile_weapon, targeting_drone]
members:
  - name: Kovac
    role: veteran_soldier
    gear: [heavy_melee_weapon, scanner]
  - name: Ruiz
    role: soldier
    gear: [heavy_kinetic_missile_weapon]
  - name: Ansa
    role: medical_officer
    gear: [energy_missile_weapon, medi_bag]
  - name: Tolliver
    role: engineer
    gear: [energy_missile_weapon, scanner]
