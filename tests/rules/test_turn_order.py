from rules.mechanics.turn_order import Combatant, Foe, TurnOrder
from tests.rules.sheets import refused


def fighter(number, rank, tiebreak=1):
    return Combatant(character_id=number, rank=rank, tiebreak=tiebreak)


THREE = TurnOrder().adding([fighter(3, 0, 5), fighter(1, 2, 1), fighter(2, 0, 20)])


def after(turns, fallen=()):
    order = THREE
    for _ in range(turns):
        order = order.next(fallen)
    return order


def up(order):
    return order.round, order.combatants[order.turn].character_id


def test_turns_go_by_rank_then_by_the_dice_and_round_again():
    assert [up(after(turns)) for turns in (1, 2, 3, 4)] == [(1, 1), (1, 2), (1, 3), (2, 1)]


def test_the_fallen_are_skipped_unless_everyone_is():
    assert [up(after(turns, {0})) for turns in (1, 2, 3)] == [(1, 2), (1, 3), (2, 2)]
    assert up(after(2, {0, 1, 2})) == (1, 2)


def test_a_newcomer_goes_first_only_before_the_fight_begins():
    assert up(THREE.adding([fighter(4, 9)]).next(())) == (1, 4)
    assert up(after(2).adding([fighter(4, 9)])) == (1, 2)


def test_removing_someone_else_keeps_the_turn():
    assert up(after(2).without(0)) == up(after(2).without(2)) == (1, 2)


def test_removing_whoever_is_up_passes_the_turn_on():
    assert up(after(2).without(1)) == (1, 3)
    assert up(after(3).without(2)) == (2, 1)


def test_an_emptied_order_asks_for_someone_to_be_added():
    with refused("/init add"):
        after(1).without(0).without(0).without(0).next(())


def test_a_foe_keeps_its_wounds_in_a_stored_order():
    goblin = Foe(name="Goblin", max_hp=8, guard=12, bloodied_below=2)
    order = TurnOrder().adding([Combatant(rank=0, tiebreak=1, foe=goblin)])
    order = order.with_foe(0, goblin.replace(play_state=goblin.play_state.at(goblin.hp, 3)))
    assert TurnOrder.parse(order.as_json()).combatants[0].foe.hp == ("HP", 3, 8, 2)
