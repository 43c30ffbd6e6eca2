# A swarm of junior researchers with one mind between them.
name: Peer Review
ship: science
size: 8
edge: hive_mind
commander:
  name: Ixchel
  points: {life: 1, intelligence: 2}
  gear: [sidearm, advanced_tech_kit]
members:
  - name: Thessaly
    role: lead_scientist
    abilities: [alien_tech_focus]
    gear: [sidearm, mini_lab_kit]
  - name: Bram
    role: scientist
    gear: [sidearm]
  - name: Keiko
    role: scientist
    gear: [sidearm]
  - name: Anouk
    role: scientist
    gear: [sidearm]
  - name: Garrick
    role: soldier
    gear: [sidearm, armored_jacket]
  - name: Dov
    role: soldier
    gear: [sidearm]
  - name: Safiya
    role: medical_officer
    gear: [sidearm]
  - name: Fenn
    role: pilot
    gear: [sidearm, hyper_scanner]
