"""The language server: `server` follows the editor, `views` checks one open file, and `messages` words the findings."""
