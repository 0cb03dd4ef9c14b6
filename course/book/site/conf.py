"""Sphinx settings for the book."""

project = "Axes, Clusters, Neurons"
extensions = ["myst_nb"]
exclude_patterns = ["cache"]

nb_execution_mode = "off"  # the export has just run the lessons
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 3
mathjax_path = "maths.js"

html_theme = "sphinx_book_theme"
html_theme_options = {"use_download_button": False, "footer_content_items": []}
html_context = {"default_mode": "light"}
html_static_path = ["static"]
html_css_files = ["book.css"]
html_copy_source = False
html_use_index = False
html_show_search_summary = False  # summaries are fetched, which a page on disk may not do
