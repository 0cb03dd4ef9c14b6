# The conda route. In this folder:
#   conda env create -f environment.yml && conda activate axes-clusters-neurons && course start
name: axes-clusters-neurons
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9
  - chardet>=7.4
  - click>=8.2
  - ipykernel>=6.29
  - jupyterlab>=4.6
  - matplotlib-base>=3.11
  - nbclient>=0.10
  - nbformat>=5.10
  - numpy>=2.4
  - pandas>=3
  - pillow>=11
  - python-calamine>=0.4
  - scikit-learn>=1.9
  - scipy>=1.16
  - seaborn>=0.13.2
  # course export
  - myst-nb>=1.3
  - sphinx-book-theme>=1.1
  # pytest
  - nbval>=0.11
  - openpyxl>=3.1
  - pytest>=8.4
  - pytest-xdist>=3.8
  - pyyaml>=6
  - pip
  - pip:
      - jupyterlab-deck>=0.2
      - playwright>=1.50
      - sphinx-mathjax-offline>=0.0.2
      - --editable . # the course itself, from this folder
