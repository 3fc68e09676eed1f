from oracy.cli import app

app(prog_name="oracy")
