- id: enum-narrowed
  pointer: /components/schemas/Tab/properties/state/enum
  reason: No client shuts a tab as it opens it.
