name: Bug report
description: Something gave a wrong result, or did not work.
labels: [bug]
body:
  - type: textarea
    id: steps
    attributes:
      label: What did you do?
      description: The caster's class and level, the spell, and each click. Say whether it was the GM or a player.
    validations:
      required: true
  - type: textarea
    id: result
    attributes:
      label: What did you expect, and what happened?
    validations:
      required: true
  - type: textarea
    id: report
    attributes:
      label: The report from Check this world
      description: >-
        As the GM, open Game Settings, then Unslotted, then Check this world. Run it and copy the report.
        It lists your versions and modules, and holds no names or addresses.
      render: text
    validations:
      required: true
  - type: textarea
    id: rules
    attributes:
      label: Your house rules, if you have changed any
      description: Export them from the House Rules window, and paste the file here.
      render: json
  - type: textarea
    id: console
    attributes:
      label: Errors in the browser's console (F12)
      render: text
