"""block.py PAGE LANGUAGE [N] prints the Nth code block of that language, counting from 1."""

import re
import sys
from pathlib import Path

page, language, *number = sys.argv[1:]
blocks = re.findall(
    rf"^```{re.escape(language)}\n(.*?)^```", Path(page).read_text(), re.MULTILINE | re.DOTALL
)
print(blocks[int(*number or "1") - 1], end="")
