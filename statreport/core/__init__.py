"""What every layer shares: data, options, tables, charts, messages and errors."""
