# Hauliers who opened the cargo. They have the pick of every list.
name: Late Delivery
ship: shipping
size: 8
edge: natural_brutes
commander:
  name: Mabry
  points: {life: 1, combat: 1, intelligence: 1}
  gear: [heavy_melee_weapon, shielding_drone]
members:
  - name: Ozzie
    role: soldier
    gear: [heavy_melee_weapon, jump_boots]
  - name: Runa
    role: soldier
    gear: [energy_melee_weapon]
  - name: Cato
    role: engineer
    gear: [heavy_melee_weapon]
  - name: Bodil
    role: engineer
    gear: [energy_missile_weapon]
  - name: Leif
    role: pilot
    gear: [heavy_melee_weapon]
  - name: Suri
    role: pilot
    gear: [heavy_kinetic_missile_weapon]
  - name: Mateus
    role: medical_officer
    gear: [energy_missile_weapon, medi_bag]
  - name: Greer
    role: medical_officer
    gear: [energy_missile_weapon, mini_lab_kit]
