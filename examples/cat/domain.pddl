; A cat scratches the furniture only while its owner is out of the room.
(define (domain cat)
  (:requirements :strips :typing :negative-preconditions)
  (:types room)
  (:predicates (cat-in ?r - room) (owner-in ?r - room) (door ?from ?to - room)
               (bowl-in ?r - room) (furniture-in ?r - room) (scratched))

  (:action walk
    :parameters (?from ?to - room)
    :precondition (and (cat-in ?from) (door ?from ?to))
    :effect (and (cat-in ?to) (not (cat-in ?from))))

  (:action meow-at-bowl
    :parameters (?here ?there - room)
    :precondition (and (cat-in ?here) (bowl-in ?here) (owner-in ?there) (door ?there ?here))
    :effect (and (owner-in ?here) (not (owner-in ?there))))

  (:action scratch
    :parameters (?r - room)
    :precondition (and (cat-in ?r) (furniture-in ?r) (not (owner-in ?r)))
    :effect (scratched)))
