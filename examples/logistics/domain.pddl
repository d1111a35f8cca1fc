; Vans drive on roads and a ferry crosses water. Each trip costs its length, and each parcel that
; is handled costs 1.
(define (domain logistics)
  (:requirements :typing :action-costs)
  (:types van ferry - vehicle
          vehicle parcel - thing
          place)
  (:predicates (at ?t - thing ?p - place)
               (aboard ?p - parcel ?v - vehicle)
               (road ?from ?to - place)
               (crossing ?from ?to - place))
  (:functions (distance ?from ?to - place) (total-cost))

  (:action drive
    :parameters (?v - van ?from ?to - place)
    :precondition (and (at ?v ?from) (road ?from ?to))
    :effect (and (at ?v ?to) (not (at ?v ?from)) (increase (total-cost) (distance ?from ?to))))

  (:action sail
    :parameters (?f - ferry ?from ?to - place)
    :precondition (and (at ?f ?from) (crossing ?from ?to))
    :effect (and (at ?f ?to) (not (at ?f ?from)) (increase (total-cost) (distance ?from ?to))))

  (:action load
    :parameters (?p - parcel ?v - vehicle ?here - place)
    :precondition (and (at ?p ?here) (at ?v ?here))
    :effect (and (aboard ?p ?v) (not (at ?p ?here)) (increase (total-cost) 1)))

  (:action unload
    :parameters (?p - parcel ?v - vehicle ?here - place)
    :precondition (and (aboard ?p ?v) (at ?v ?here))
    :effect (and (at ?p ?here) (not (aboard ?p ?v)) (increase (total-cost) 1))))
