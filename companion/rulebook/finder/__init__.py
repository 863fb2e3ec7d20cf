"""From a question to rule ids: words become concepts, and concepts are matched to each rule's phrasings."""
