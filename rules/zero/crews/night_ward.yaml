# A hospital ship's staff, who mend faster than the station can hurt them.
name: The Night Ward
ship: medical
size: 6
edge: nano_tech
commander:
  name: Adeyemi
  points: {life: 1, intelligence: 2}
  gear: [sidearm, shielding_drone]
members:
  - name: Sorrel
    role: senior_physician
    gear: [sidearm, medi_bag]
  - name: Pim
    role: medical_officer
    gear: [sidearm, emergency_med_patch]
  - name: Lucan
    role: medical_officer
    gear: [sidearm]
  - name: Hedda
    role: soldier
    gear: [sidearm, armored_jacket]
  - name: Oskar
    role: soldier
    gear: [melee_weapon]
  - name: Mireille
    role: engineer
    gear: [sidearm]
