"""PRISM as a tool for an assistant, over the Model Context Protocol."""
