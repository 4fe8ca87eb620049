/* The least that reading YAML can cost: parses standard input into events, and drops them. */
#include <stdbool.h>
#include <yaml.h>

int main(void)
{
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_file(&parser, stdin);
    bool ended = false;
    for (yaml_event_t event; !ended && yaml_parser_parse(&parser, &event);
         yaml_event_delete(&event))
        ended = event.type == YAML_STREAM_END_EVENT;
    yaml_parser_delete(&parser);
    return !ended;
}
