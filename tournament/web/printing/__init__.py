"""What the organizer prints, on A4 from the browser. `registry` lists the print-outs."""
