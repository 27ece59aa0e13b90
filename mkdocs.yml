site_name: uilm
site_dir: build/site
use_directory_urls: false
exclude_docs: "*.py*"
hooks: [docs/reference.py]
theme:
  name: readthedocs
  highlightjs: false  # it would come from a CDN
  navigation_depth: 2
validation:
  omitted_files: warn
  anchors: warn
  unrecognized_links: warn
markdown_extensions: [tables, pymdownx.superfences]
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            docstring_style: numpy
            docstring_section_style: list
            docstring_options: {warn_missing_types: false}
            filters: ["!^_"]
            merge_init_into_class: true
            show_root_heading: true
            show_root_full_path: false
            show_source: false
nav:
  - Start:
      - Overview: index.md
      - guides.md
      - glossary.md
      - Command line: command-line.md
      - Python: python.md
  - Use:
      - merging.md
      - figma.md
      - screenshots.md
      - assets.md
      - code.md
      - review.md
      - libraries.md
      - rendering.md
      - routines.md
      - bench.md
      - formats.md
      - limits.md
  - Models:
      - fusion.md
      - scorer.md
      - datasets.md
      - training.md
      - model-card.md
      - benchmarks.md
  - Project:
      - extending.md
      - techniques.md
      - architecture.md
      - changelog.md
