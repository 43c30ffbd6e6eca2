# Nine items besides weapons: the usual three, the Commander's one, two as Pirates and three as Smugglers.
name: The Magpies
ship: pirate
size: 6
edge: smugglers
commander:
  name: Sable
  points: {life: 1, combat: 1, intelligence: 1}
  gear: [energy_missile_weapon, shielding_drone]
members:
  - name: Jinx
    role: ace_pilot
    gear: [energy_melee_weapon, jump_boots]
  - name: Morrow
    role: soldier
    gear: [heavy_kinetic_missile_weapon, targeting_drone, armored_jacket]
  - name: Tock
    role: soldier
    gear: [heavy_melee_weapon, armored_jacket]
  - name: Vesper
    role: engineer
    gear: [energy_missile_weapon, heads_up_display]
  - name: Stitch
    role: medical_officer
    gear: [energy_missile_weapon, medi_bag, mini_lab_kit]
  - name: Lark
    role: pilot
    gear: [energy_missile_weapon, hyper_scanner]
