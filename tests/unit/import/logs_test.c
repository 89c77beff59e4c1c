// Calibration from what mlx-lm and Ollama print. The runs are made up.
#include "tests/unit/import/json.h"

#define HEADING "Running warmup..\nTiming with prompt_tokens=2048, generation_tokens=128, batch_size=1.\n"
#define AVERAGES                                                                                                       \
    "Trial 1:  prompt_tps=390.000, generation_tps=39.000, peak_memory=5.400, total_time=8.500.\n"                      \
    "Averages: prompt_tps=400.500, generation_tps=40.250, peak_memory=5.400.\n"
#define GENERATE                                                                                                       \
    "==========\nPrompt: a word that the model wrote\n==========\nPrompt: 2048 tokens, 400.500 tokens-per-sec\n"       \
    "Generation: 128 tokens, 40.250 tokens-per-sec\nPeak memory: 5.400 GB\n"
#define OLLAMA                                                                                                         \
    "\033[?25l\033[?25htotal duration:       8.3s\nprompt eval count:    2048 token(s)\nprompt eval duration: 5.1s\n"  \
    "prompt eval rate:     400.50 tokens/s\n\033[Keval count:           128 token(s)\neval duration:        3.2s\n"    \
    "eval rate:            40.25 tokens/s\n"

#define MAC "use m4-pro-20c; "
#define WORK "context = 2112; prompt = 2048; "
#define MEASURED MAC "use qwen3-8b; quant = \"mlx-4bit\"; " WORK
#define CALIBRATED MEASURED "use \"log\"; "

static const char *refusal_of(const char *log) {
    put_text("log", log);
    return import_refusal("log");
}

TEST(each_output_makes_the_prediction_of_its_own_run_exact) {
    const char *const logs[] = {HEADING AVERAGES, GENERATE, OLLAMA, replaced(OLLAMA, "\n", "\r\n  ")};
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        put_text("log", logs[i]);
        assert_near(number_in(CALIBRATED, "decode_speed in tok/s"), 40.25);
        assert_near(number_in(CALIBRATED, "prefill_speed in tok/s"), 400.5);
        assert_text(CALIBRATED, "runtime", i < 2 ? "mlx" : "ollama");
    }
    put_encoded("log", OLLAMA, "UTF-16");
    assert_near(number_in(CALIBRATED, "decode_speed in tok/s"), 40.25);
}

TEST(the_run_stays_with_the_model_that_is_written_beside_it) {
    put_text("log", HEADING AVERAGES);
    double factor = 40.25 / number_in(MEASURED "runtime = \"mlx\"", "decode_speed in tok/s");
    double other = factor * number_in(MAC "use qwen3-14b; quant = \"mlx-8bit\"; runtime = \"mlx\"; " WORK,
                                      "decode_speed in tok/s");
    const char *child = "@ mine; " CALIBRATED "@ larger from mine; use qwen3-14b; quant = \"mlx-8bit\"";
    assert_near(number_in(child, "decode_speed in tok/s"), other);
    assert_near(number_in(CALIBRATED, "at(decode_speed, model = \"qwen3-14b\", quant = \"mlx-8bit\") in tok/s"), other);
    const char *own = text_in(CALIBRATED, "decode_slowdown to 9 digits");
    const char *const changes[] = {"model = \"qwen3-30b-a3b\"", "quant = \"mlx-8bit\"", "weight_bits = 3 bit"};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        ck_assert_str_eq(text_when(CALIBRATED, "decode_slowdown to 9 digits", changes[i]), own);
        ck_assert_str_eq(
            text_when("@ base; " MEASURED "@ mine from base; use \"log\"", "decode_slowdown to 9 digits", changes[i]),
            own);
    }
    // A setting from outside does give what the block leaves open.
    ck_assert_str_eq(text_when(MAC "use qwen3-8b; use \"log\"", "decode_slowdown to 9 digits", "quant = \"mlx-4bit\""),
                     own);
}

TEST(a_run_that_the_model_cannot_have_made_is_not_used) {
    const char *const pages[] = {
        MAC "use qwen3-14b; quant = \"mlx-4bit\"; use \"log\"; " WORK,        // larger than the peak of memory
        "use m4-10c; use qwen3-8b; quant = \"mlx-4bit\"; use \"log\"; " WORK, // its ceiling is 28 tok/s
        "@ machine; " MAC "use \"log\"; @ work from machine; use qwen3-8b; quant = \"mlx-4bit\"; " WORK,
    };
    put_text("log", HEADING AVERAGES);
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        assert_near(number_in(pages[i], "decode_slowdown"), 1);
        assert_contains(views_in(FORMAT("%sshow verdict", pages[i])), "names no model");
    }
}

TEST(naming_the_measured_device_again_keeps_the_correction) {
    put_text("log", HEADING AVERAGES);
    assert_near(number_in(CALIBRATED, "at(decode_speed, device = \"m4-pro-20c\") in tok/s"), 40.25);
    assert_near(number_in("@ mine; " CALIBRATED "@ again from mine; " MAC, "decode_speed in tok/s"), 40.25);
    assert_text("@ mine; " CALIBRATED "@ other from mine; use m4-10c", "given(decode_slowdown)", "false");
}

TEST(jobs_take_the_correction_of_the_block_that_runs_them) {
    put_text("log", HEADING AVERAGES);
    const char *rate = "both.job.expected_rate_alone in tok/s";
    assert_near(number_in("@ mine; " CALIBRATED "@ job from mine; @ both from mine; run job", rate), 40.25);
    const char *apart = "@ job; use qwen3-8b; quant = \"mlx-4bit\"; " WORK "%s @ both; " CALIBRATED "run job";
    assert_near(number_in(FORMAT(apart, "runtime = \"mlx\";"), rate), 40.25);
    assert_text(FORMAT(apart, ""), "defined(both.job.decode_slowdown)", "false");
    assert_contains(views_in("@ job; " CALIBRATED "@ both; " MAC "run job; show verdict"), "runs are not used");
}

TEST(advice_to_move_says_that_the_calibration_must_go) {
    put_text("log", HEADING AVERAGES);
    assert_contains(views_in(CALIBRATED "target = 60 tok/s; show verdict"), "without the figures of “log” set here");
}

TEST(a_run_is_of_its_runtime_s_usual_format_where_the_block_names_none) {
    put_text("log", OLLAMA);
    assert_near(number_in(MAC "use qwen3-8b; use \"log\"; " WORK, "decode_speed in tok/s"), 40.25);
}

TEST(ollama_is_not_used_where_it_must_have_offloaded) {
    put_text("log", replaced(OLLAMA, "40.25", "2.10"));
    assert_near(number_in("use rtx-4080; use qwen3-32b; quant = \"Q4_K_M\"; use \"log\"; " WORK, "decode_slowdown"), 1);
}

TEST(a_short_prompt_corrects_no_prefill) {
    put_text("log", replaced(OLLAMA, "2048", "13"));
    assert_text(CALIBRATED, "given(prefill_slowdown)", "false");
    assert_near(number_in(CALIBRATED, "at(decode_speed, prompt = 13, context = 77) in tok/s"), 40.25);
}

TEST(runs_after_a_short_and_a_long_prompt_are_both_met) {
    put_text("log", FORMAT("%s%s", GENERATE,
                           replaced(replaced(replaced(GENERATE, "2048", "16000"), "40.250", "25.5"), "128", "256")));
    assert_near(number_in(CALIBRATED, "decode_speed in tok/s"), 40.25);
    assert_near(number_in(CALIBRATED, "at(decode_speed, context = 16128) in tok/s"), 25.5);
}

TEST(averages_without_their_heading_have_the_default_lengths) {
    put_text("log", AVERAGES);
    assert_near(number_in(CALIBRATED, "at(decode_speed, prompt = 512, context = 1024) in tok/s"), 40.25);
    assert_contains(import_text("log"), "the benchmark's defaults");
}

TEST(a_broken_log_gets_its_cause) {
    const char *const faults[][2] = {
        {HEADING, "no finished run"},
        {replaced(HEADING AVERAGES, "batch_size=1", "batch_size=4"), "for one stream"},
        {replaced(replaced(OLLAMA, "2048", "9"), "128", "2"), "long enough to time"},
        {replaced(OLLAMA, "40.25 tokens/s", "4"), "log:7:"},
        {replaced(OLLAMA, "40.25", "+Inf"), "no number after `rate:`"},
        {replaced(HEADING AVERAGES, "40.250", "nan"), "no number after `generation_tps=`"},
        {GENERATE OLLAMA, "another machine or back end"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        assert_contains(refusal_of(faults[i][0]), faults[i][1]);
}

TEST(a_stored_run_that_names_its_model_serves_in_a_device_of_ones_own) {
    put_text("log", HEADING AVERAGES);
    const char *factor = text_in(CALIBRATED, "decode_slowdown to 9 digits");
    const char *named = replaced(import_text("log"), "GB | - | - |", "GB | \"qwen3-8b\" | \"mlx-4bit\" |");
    put_text("own.scenario", FORMAT("%s\ndevice mine\nuse m4-pro-20c\nuse log\n", named));
    const char *other = "use \"own.scenario\"; use qwen3-14b; quant = \"mlx-8bit\"; ";
    assert_text(FORMAT("%suse mine; bandwidth = 1 TB/s", other), "decode_slowdown to 9 digits", factor);
    assert_text(FORMAT("%suse m1-8c", other), "at(decode_slowdown, device = \"mine\") to 9 digits", factor);
    ck_assert_str_eq(text_when(FORMAT("%suse m1-8c", other), "decode_slowdown to 9 digits", "device = \"mine\""),
                     factor);
}
