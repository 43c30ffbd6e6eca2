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

plugins:
  - search:
      separator: '[-\s,.:;!?=()\[\]{}"`/|]+'
      pipeline: []  # Words such as `where` and `any` are the language's own, so none is left out.
  - offline
extra:
  # The offline plugin would fetch a script of this name from another host.
  polyfills: [iframe-worker.js]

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
  - Writing:
      - The workbench: workbench.md
      - Tutorial: tutorial.md
      - Cookbook: cookbook.md
      - The language: language.md
      - Packs: packs.md
      - Editors: editors.md
  - Trying it out:
      - Checking: checking.md
      - Rating: rating.md
      - Balancing: balancing.md
      - Odds: odds.md
      - Bots: bots.md
  - At the table:
      - Sheets and maps: sheets.md
      - Playing in the workbench: workbench_play.md
      - Playing in the terminal: playing.md
      - Crews: crews.md
      - Campaigns: campaigns.md
  - Other games:
      - Writing a ruleset: rulesets.md
      - Dark Space: games/dark_space.md
      - Space Station 13: games/ss113.md
      - Gallowdark: games/gallowdark.md
      - Lowth: games/lowth.md
  - Look up:
      - Reference: reference.md
      - Bestiary: bestiary.md
      - Rulings: rulings.md
      - Commands: commands.md
      - Diagnostics: diagnostics.md
      - Python: python.md
      - Limits: limits.md
      - Figures: figures.md
      - Architecture: architecture.md
