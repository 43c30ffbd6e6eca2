site_name: ssz-lang
site_description: Write a Space Station Zero scenario as a script, check it, and play it headlessly.
use_directory_urls: false  # So that the built site can be read from disk.

theme:
  name: material
  font: false
  palette:
    primary: blue grey
  features: [content.code.copy, navigation.footer]
extra_css: [manual.css]

hooks: [docs/hooks.py]
exclude_docs: |
  hooks.py
  __pycache__/

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - tables
  - toc:
      permalink: true

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Home: index.md
  - Tutorial: tutorial.md
  - The language: language.md
  - Reference: reference.md
  - Bestiary: bestiary.md
  - Rulings: rulings.md
  - Commands: commands.md
  - Crews: crews.md
  - Campaigns: campaigns.md
  - Balancing: balancing.md
  - Python: python.md
  - Limits: limits.md
  - Figures: figures.md
  - Architecture: architecture.md
