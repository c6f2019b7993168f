"""`nerts hint`: advice on a position, and the form on which a real table is typed in.

- `answer`: reads a position, asks the coach, and gives the advice as notes or JSON
- `activity`: the form, which moves between the `places` of a table
- `entries`: reads what is typed at one place
- `typed_table`: all the cards typed so far, checked as a position
- `rivals`: the rivals that a blank form starts with
- `words`: the form's questions and remarks
"""
