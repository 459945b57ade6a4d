site_name: Codebreaker Lab
site_dir: build/docs
use_directory_urls: false  # So that the pages open from the disk.
hooks: [docs/hooks.py]
exclude_docs: |
  hooks.py
  __pycache__/

nav:
  - Home: index.md
  - Tutorials:
      - ga.md
      - checking.md
      - scaling.md
  - How to:
      - solvers.md
      - ideas.md
      - bench.md
      - studies.md
      - reports.md
      - statistics.md
      - histories.md
      - instances.md
      - trees.md
      - optimal.md
      - playing.md
  - Reference:
      - reference/commands.md
      - reference/solvers.md
      - formats.md
      - Python:
          - reference/common.md
          - reference/evo.md
          - reference/csp.md
          - reference/runs.md
  - The project:
      - benchmarks.md
      - benchmarks/exact.md
      - architecture.md
      - changelog.md

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  font: false  # The manual loads nothing from elsewhere.
  features: [content.code.copy, navigation.footer, navigation.sections]

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true}

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            docstring_style: null
            filters: ["!^_", "^__call__$"]
            merge_init_into_class: true
            show_if_no_docstring: true
            show_root_toc_entry: false
            show_signature_annotations: true
            show_source: false
            separate_signature: true
