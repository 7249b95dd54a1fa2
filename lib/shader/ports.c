#include "shader/ports.h"

#include "shader/surround.h"
#include "shader/text.h"
#include "shader/uniforms.h"
#include "shader/wiring.h"

static const char *const texture_types[] = {[SAMPLER_FLAT] = "global const rc_texture *",
                                            [SAMPLER_CUBE] = "global const rc_cube *",
                                            [SAMPLER_VOLUME] = "global const rc_volume *"};
static const char *const filters[] = {
    [FILTER_NEAREST] = "RC_NEAREST", [FILTER_LINEAR] = "RC_LINEAR", [FILTER_MIPMAP] = "RC_MIPMAP"};
static const char *const wraps[] = {[WRAP_CLAMP] = "RC_CLAMP", [WRAP_REPEAT] = "RC_REPEAT"};

Ports ports_new(const Job *job, TabKind tab) {
    return (Ports){job,
                   tab,
                   arguments_new(),
                   g_string_new(NULL),
                   g_string_new(NULL),
                   g_string_new(NULL),
                   g_string_new(NULL),
                   .has_samplers = false};
}

void ports_clear(Ports *ports) {
    arguments_clear(&ports->arguments);
    GString *texts[] = {ports->statements, ports->samplers, ports->inputs, ports->warnings};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) g_string_free(texts[i], true);
}

bool job_sets(const Job *job, TabKind tab, const char *name) {
    g_autofree char *own_name = g_strconcat(tab_label(tab), ".", name, NULL);
    for (guint i = 0; i < job->command.sweeps->len; i++) {
        const char *sweep = job->command.sweeps->pdata[i];
        g_autofree char *swept = g_strndup(sweep, strcspn(sweep, "="));
        if (g_str_equal(swept, name) || g_str_equal(swept, own_name)) return true;
    }
    return picture_setting(&job->picture, name) || picture_setting(&job->picture, own_name);
}

static void add_buffer(Ports *ports, const char *label, const char *suffix) {
    g_autofree char *name = g_strconcat(label, suffix, NULL);
    arguments_add(&ports->arguments, "global const float4 *", name);
    ADD(ports->statements, ARGUMENT_PREFIX "%s, ", name);
}

// A tab that reads itself gets what it drew the frame before.
static void read_tab(Ports *ports, Channel channel) {
    const char *label = tab_label(channel.tab);
    ADD(ports->statements, channel.tab == TAB_CUBE ? "rc_sampler_of_cube_buffer(" : "rc_sampler_of_buffer(");
    add_buffer(ports, label, channel.tab == ports->tab ? "_prev" : "");
    if (channel.filter == FILTER_MIPMAP && wiring_shrinks(&ports->job->picture, channel.tab))
        add_buffer(ports, label, LEVELS_SUFFIX);
    else
        ADD(ports->statements, "0, ");
    if (channel.tab == TAB_CUBE) {
        ADD(ports->statements, "%d)", CUBE_SIDE);
        return;
    }
    arguments_add(&ports->arguments, "int", "out_width");
    arguments_add(&ports->arguments, "int", "out_height");
    ADD(ports->statements, ARGUMENT_PREFIX "out_width, " ARGUMENT_PREFIX "out_height)");
}

// Declares sampler_NAME.
static void declare_sampler(Ports *ports, const char *name, Channel channel) {
    ports->has_samplers = true;
    ADD(ports->statements, "    rc_sampler sampler_%s = ", name);
    if (channel.source == CHANNEL_NONE) ADD(ports->statements, "rc_sampler_of_none()");
    if (channel.source == CHANNEL_TAB) read_tab(ports, channel);
    if (channel.source == CHANNEL_KEYBOARD) {
        ADD(ports->statements, "rc_sampler_of_buffer(");
        add_buffer(ports, KEYBOARD_BUFFER, "");
        ADD(ports->statements, "0, 256, 3)");
    }
    if (channel.source == CHANNEL_FILE) {
        arguments_add(&ports->arguments, texture_types[channel.kind], name);
        ADD(ports->statements, "rc_sampler_of(" ARGUMENT_PREFIX "%s)", name);
    }
    ADD(ports->statements, ";\n");
    if (channel.filter)
        ADD(ports->statements, "    sampler_%s.filter = %s;\n", name, filters[channel.filter]);
    if (channel.wrap) ADD(ports->statements, "    sampler_%s.wrap = %s;\n", name, wraps[channel.wrap]);
}

static const IrPort *find_sampler(const IrProgram *program, const char *name, size_t length) {
    for (guint i = 0; i < program->ports->len; i++) {
        const IrPort *port = &g_array_index(program->ports, IrPort, i);
        const char *own = name_as_typed(port->name);
        if (port->kind == PORT_SAMPLER && strlen(own) == length && strncmp(own, name, length) == 0)
            return port;
    }
    return NULL;
}

// The shader's own declaration says what a file holds, and must agree with any other source.
static bool declare_checked_sampler(Ports *ports, const char *name, const IrPort *port, Error *error) {
    Channel channel = channel_named(&ports->job->picture, ports->tab, name);
    bool is_channel = channel_index(name) >= 0;
    if (!is_channel && channel.source > CHANNEL_FILE)
        return fail(error, STATUS_USAGE, "'%s' cannot read %s; only iChannel0 to iChannel3 can", name,
                    channel.setting->text);
    if (port && channel.source > CHANNEL_FILE && port->sampler != channel.kind)
        return fail(error, STATUS_USAGE,
                    "%s is declared as another kind of sampler than %s needs; leave the declaration out",
                    name, channel.setting->text);
    // An export runs without a file, as it does on the site. Any other shader is asked for one.
    if (port && !is_channel && port->is_used && !ports->job->picture.is_export) channel.source = CHANNEL_FILE;
    if (port) channel.kind = port->sampler;
    if (port && port->is_used && channel.source == CHANNEL_NONE)
        ADD(ports->warnings, "%s is read, but nothing is bound to it, so it is black; add -s %s%s%s=FILE\n",
            name, ports->tab == TAB_IMAGE ? "" : tab_label(ports->tab), ports->tab == TAB_IMAGE ? "" : ".",
            name);
    if (port || channel.source != CHANNEL_NONE) declare_sampler(ports, name, channel);
    return true;
}

static bool declare_samplers(Ports *ports, const IrProgram *program, Error *error) {
    for (int index = 0; index < CHANNEL_COUNT; index++) {
        g_autofree char *name = g_strdup_printf("iChannel%d", index);
        if (!declare_checked_sampler(ports, name, find_sampler(program, name, strlen(name)), error))
            return false;
    }
    for (guint i = 0; i < program->ports->len; i++) {
        const IrPort *port = &g_array_index(program->ports, IrPort, i);
        const char *name = name_as_typed(port->name);
        if (port->kind != PORT_SAMPLER) continue;
        if (channel_index(name) < 0 && !declare_checked_sampler(ports, name, port, error)) return false;
        if (port->is_used) ADD(ports->samplers, "sampler_%s, ", name);
    }
    return true;
}

// Takes an expression of any scalar type.
static void add_word(Ports *ports, const IrPort *port, guint word, char *expression) {
    IrType type = g_array_index(port->types, IrType, word);
    if (type == IR_FLOAT) ADD(ports->inputs, ", (float)(%s)", expression);
    if (type == IR_INT) ADD(ports->inputs, ", (uint)(long)(%s)", expression);
    if (type == IR_BOOL) ADD(ports->inputs, ", (%s) != 0 ? RC_TRUE : 0", expression);
    g_free(expression);
}

static void add_components(Ports *ports, const IrPort *port, const char *expression, guint components) {
    for (guint i = 0; i < port->types->len; i++) {
        if (i >= components)
            add_word(ports, port, i, g_strdup("0"));
        else
            add_word(ports, port, i,
                     components == 1 ? g_strdup(expression) : g_strdup_printf("(%s).s%u", expression, i));
    }
}

static void add_standard(Ports *ports, const IrPort *port, const StandardUniform *uniform) {
    static const char *const builtins[][2] = {
        {"time", "float"}, {"dt", "float"}, {"frame", "int"}, {"mouse", "float4"}};
    g_autoptr(GString) value = g_string_new(uniform->value);
    for (size_t i = 0; i < G_N_ELEMENTS(builtins); i++) {
        g_autofree char *mark = g_strconcat("@", builtins[i][0], NULL);
        if (strstr(value->str, mark)) arguments_add(&ports->arguments, builtins[i][1], builtins[i][0]);
    }
    g_string_replace(value, "@", ARGUMENT_PREFIX, 0);
    if (job_shows_clock(ports->job) && g_str_has_prefix(value->str, "rc_date")) {
        arguments_add(&ports->arguments, "long", "runcl_clock");
        g_string_assign(value, "rc_date(" ARGUMENT_PREFIX "runcl_clock / 1000, " ARGUMENT_PREFIX
                               "runcl_clock % 1000 * 0.001f)");
    }
    if (job_knows_click(ports->job) && g_str_has_prefix(value->str, "rc_mouse")) {
        arguments_add(&ports->arguments, "float3", CLICK_NAME);
        g_string_append(g_string_prepend(value, "rc_mouse_clicked("),
                        ", " ARGUMENT_PREFIX CLICK_NAME ", size.y)");
    }
    add_components(ports, port, value->str, (guint)uniform->components);
}

static void add_channel_facts(Ports *ports, const IrPort *port, bool are_times) {
    static const char *const sides[] = {"width", "height", "depth"};
    for (guint i = 0; i < port->types->len; i++) {
        int index = (int)(are_times ? i : i / 3);
        Channel channel = channel_at(&ports->job->picture, ports->tab, index);
        if (index >= CHANNEL_COUNT || channel.source == CHANNEL_NONE || (are_times && !channel.plays)) {
            add_word(ports, port, i, g_strdup("0"));
        } else if (are_times) {
            arguments_add(&ports->arguments, "float", "time");
            add_word(ports, port, i, g_strdup(ARGUMENT_PREFIX "time"));
        } else {
            add_word(ports, port, i, g_strdup_printf("sampler_iChannel%d.%s", index, sides[i % 3]));
        }
    }
}

static bool has_floats(const IrPort *port) {
    for (guint i = 0; i < port->types->len; i++)
        if (g_array_index(port->types, IrType, i) == IR_FLOAT) return true;
    return false;
}

static void declare_parameter(Ports *ports, const IrPort *port) {
    const char *name = name_as_typed(port->name);
    if (!port->is_vector) {
        g_autofree char *count = g_strconcat(name, "_count", NULL);
        arguments_add(&ports->arguments, has_floats(port) ? "global const float *" : "global const long *",
                      name);
        arguments_add(&ports->arguments, "int", count);
        return;
    }
    IrType scalar = g_array_index(port->types, IrType, 0);
    const char *whole = scalar == IR_BOOL || port->is_signed ? "int" : "uint";
    g_autofree char *type = g_strdup_printf("%s%.0u", scalar == IR_FLOAT ? "float" : whole,
                                            port->types->len > 1 ? port->types->len : 0);
    arguments_add(&ports->arguments, type, name);
}

static void add_parameter(Ports *ports, const IrPort *port) {
    g_autofree char *given = g_strconcat(ARGUMENT_PREFIX, name_as_typed(port->name), NULL);
    declare_parameter(ports, port);
    if (port->is_vector) add_components(ports, port, given, port->types->len);
    for (guint i = 0; !port->is_vector && i < port->types->len; i++)
        add_word(ports, port, i, g_strdup_printf("rc_listed(%s, %s_count, %u)", given, given, i));
}

// Where a uniform's value comes from.
typedef enum { FROM_ARGUMENT, FROM_RUNCL, FROM_SAMPLER, FROM_DECLARATION, FROM_NOWHERE } Supply;

static Supply supply_of(const Ports *ports, const IrProgram *program, const IrPort *port) {
    const char *name = name_as_typed(port->name);
    if (job_sets(ports->job, ports->tab, name)) return FROM_ARGUMENT;
    if (standard_uniform(name)) return FROM_RUNCL;
    // glslViewer's u_tex0Resolution.
    if (g_str_has_suffix(name, "Resolution") &&
        find_sampler(program, name, strlen(name) - strlen("Resolution")))
        return FROM_SAMPLER;
    if (port->initial) return FROM_DECLARATION;
    // The site sets no uniform of the author's own, whatever its name.
    return ports->job->picture.is_export ? FROM_NOWHERE : FROM_ARGUMENT;
}

static void add_uniform(Ports *ports, const IrProgram *program, const IrPort *port) {
    const char *name = name_as_typed(port->name);
    Supply supply = supply_of(ports, program, port);
    if (supply == FROM_ARGUMENT) add_parameter(ports, port);
    if (supply == FROM_RUNCL && standard_uniform(name)->value)
        add_standard(ports, port, standard_uniform(name));
    else if (supply == FROM_RUNCL)
        add_channel_facts(ports, port, g_str_has_suffix(name, "Time"));
    if (supply == FROM_NOWHERE) {
        ADD(ports->warnings,
            "the uniform '%1$s' has no value, and is 0 as on the site; set it with -s %1$s=VALUE\n", name);
        add_components(ports, port, "0", 0);
    }
    if (supply == FROM_SAMPLER) {
        int stem = (int)(strlen(name) - strlen("Resolution"));
        g_autofree char *size = g_strdup_printf("rc_texture_size(&sampler_%.*s, 0)", stem, name);
        add_components(ports, port, size, 3);
    }
    for (guint i = 0; supply == FROM_DECLARATION && i < port->types->len; i++) {
        bool is_float = g_array_index(port->types, IrType, i) == IR_FLOAT;
        add_word(ports, port, i, g_strdup_printf(is_float ? "as_float(%uu)" : "%uu", port->initial[i]));
    }
}

static bool add_input(Ports *ports, const IrPort *port, Error *error) {
    guint words = port->types->len;
    bool is_pair = words == 2 && g_array_index(port->types, IrType, 0) == IR_FLOAT;
    if (g_str_equal(port->name, "gl_FragCoord"))
        ADD(ports->inputs, ", x, y, 0.5f, 1.0f");
    else if (g_str_equal(port->name, "gl_FrontFacing"))
        ADD(ports->inputs, ", RC_TRUE");
    else if (g_str_equal(port->name, SAMPLE_INPUT))
        ADD(ports->inputs, ", rc_to_bits(number)");
    else if (g_str_equal(port->name, DIRECTION_INPUT))
        ADD(ports->inputs,
            ", rc_cube_axis(0, face, s, t), rc_cube_axis(1, face, s, t), rc_cube_axis(2, face, s, t)");
    else if (g_str_has_prefix(port->name, "gl_"))
        add_components(ports, port, "0", 0);
    else if (g_str_equal(port->name, "v_texcoord") && is_pair)
        ADD(ports->inputs, ", x / (float)size.x, y / (float)size.y");
    else
        return fail(
            error, STATUS_BUILD,
            "'%.100s' comes from a vertex shader, and runcl has none; work it out from gl_FragCoord, or "
            "use v_texcoord, which goes from 0 to 1",
            name_as_typed(port->name));
    return true;
}

bool ports_fill(Ports *ports, const IrProgram *program, Error *error) {
    // The user's come first, so that theirs is the type of a name such as `time`.
    for (guint i = 0; i < program->ports->len; i++) {
        const IrPort *port = &g_array_index(program->ports, IrPort, i);
        bool is_wanted = port->is_used || job_sets(ports->job, ports->tab, name_as_typed(port->name));
        bool is_parameter = port->kind == PORT_UNIFORM && supply_of(ports, program, port) == FROM_ARGUMENT;
        if (!is_wanted || !(is_parameter || port->kind == PORT_SAMPLER)) continue;
        if (!arguments_check_name(name_as_typed(port->name), error)) return false;
        if (is_parameter) declare_parameter(ports, port);
    }
    if (!declare_samplers(ports, program, error)) return false;
    for (guint i = 0; i < program->ports->len; i++) {
        const IrPort *port = &g_array_index(program->ports, IrPort, i);
        if (port->is_used && port->kind == PORT_UNIFORM) add_uniform(ports, program, port);
        if (port->is_used && port->kind == PORT_INPUT && !add_input(ports, port, error)) return false;
    }
    return true;
}
