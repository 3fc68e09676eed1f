"""Model-written answers to one question."""

QUESTION = "Describe your home town, and say what you like about living there."
BEGINNER = (
    "My town is um small town. I I live with mother. There is uh station and park. Park is very "
    "big. I go to park with dog. Um I like it. But shop is few. So I go to uh big city by train. "
    "My town have mountain. Winter is um very cold."
)
INTERMEDIATE = (
    "I live in a small town near the sea, and I have lived there for ten years. I like it because "
    "the people are very kind, and um we can eat fresh fish every day. When I was a child, I I "
    "often went to beach with my friends. But there are not so many shops, so I have to take a bus "
    "if I want to buy some clothes. I think it is a good place for children."
)
ADVANCED = (
    "Well, I grew up in a fishing port that most people have never heard of, and to be honest I "
    "didn't really appreciate it until I'd moved away. What I miss most is how everyone knows each "
    "other, so you can't walk down the street without being stopped for a chat. It has changed "
    "quite a bit since the factory closed down, though, and a lot of the people I went to school "
    "with have ended up leaving because there just aren't enough jobs. If I could find something "
    "that paid reasonably well, I'd probably go back tomorrow."
)
ELSEWHERE = (
    "Photosynthesis is the process in which a leaf turns light into sugar. Chlorophyll absorbs the "
    "energy, and the cell uses it to split water molecules, which releases oxygen as a by-product."
)
