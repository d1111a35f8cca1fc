"""Play Connect Four against a Lyceum server: python3 connect4.py [LEVEL]"""

import sys

import lyceum

GAME = "connect4"
level = int(sys.argv[1]) if len(sys.argv) > 1 else 4
moves: list[str] = []

with lyceum.Client() as client:
    board = client.board(GAME)
    you = board.to_move
    while board.legal_moves:
        if board.to_move == you:
            print(board.drawing)
            move = input("Your column: ").strip()
        else:
            move = client.move(GAME, moves=moves, level=level).move
            print(f"I play {move}.")
        try:
            board = client.board(GAME, moves=[*moves, move])
            moves.append(move)
        except lyceum.BadInput as mistake:
            print(mistake)

print(board.drawing)
print("You win." if board.payoff > 0 else "I win." if board.payoff < 0 else "A draw.")
