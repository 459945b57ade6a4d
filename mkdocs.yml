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
      - methods.md
      - trees.md
      - optimal.md
      - playing.md
      - reviewing.md
  - Reference:
      - reference/commands.md
      - reference/solvers.md
      - formats.md
  - Python reference:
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
  name: readthedocs  # It comes with MkDocs.
  highlightjs: false  # That would load from elsewhere; Pygments colours the code instead.
  navigation_depth: 2
extra_css: [manual.css]

markdown_extensions:
  - pymdownx.highlight: {noclasses: true}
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
            line_length: 88
            merge_init_into_class: true
            show_labels: false
            show_root_toc_entry: false
            show_signature_annotations: true
            show_source: false
            separate_signature: true
