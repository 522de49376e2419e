"""What every layer uses: errors, JSON values, files, graphs and identifiers."""
