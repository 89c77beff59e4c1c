// Advice must work when it is followed.
#include "core/sheet/sheet.h"
#include "tests/unit/sheet/trial.h"

static const Verdict *last_verdict(const char *blocks, Strings settings) {
    const Trial *trial = trial_run_with(trial_library(), blocks, NULL, settings);
    ck_assert_msg(!trial->diagnostics.errors, "%s: %s", blocks,
                  trial->diagnostics.errors ? trial->diagnostics.list.items->message : "");
    Findings findings = workbook_findings(trial->workbook);
    return findings.items[findings.count - 1].verdict;
}

// Gives the remedies, after following each.
static RemedyList followed(const char *blocks, Strings settings) {
    RemedyList remedies = last_verdict(blocks, settings)->remedies;
    ck_assert_uint_le(remedies.count, 3);
    FOR_EACH (const Remedy, remedy, remedies) {
        Strings all = {0}, lists[] = {settings, remedy->settings};
        for (size_t i = 0; i < COUNT_OF(lists); i++)
            FOR_EACH (const char *, setting, lists[i])
                PUSH(arena, all, *setting);
        ck_assert_msg(last_verdict(blocks, all)->tone == TONE_HOLDS, "“%s” does not mend: %s", remedy->text, blocks);
    }
    return remedies;
}

static const char *first_remedy(const char *blocks) {
    RemedyList remedies = followed(blocks, (Strings){0});
    ck_assert_msg(remedies.count, "no remedy for: %s", blocks);
    return text_join(arena, &remedies.items->settings, "and");
}

TEST(the_least_painful_change_comes_first) {
    ck_assert_str_eq(first_remedy("use rtx-4090; use qwen3-32b; quant = \"Q4_K_M\"; context = 32000"),
                     "kv_quant = \"Q8_0\"");
    ck_assert_str_eq(first_remedy("use rtx-4090; use qwen3-14b; quant = \"F16\"; context = 2048"), "quant = \"Q8_0\"");
    ck_assert_str_eq(first_remedy("use m4-10c; use qwen3-32b; quant = \"Q3_K_M\"; context = 2048"), "memory = 24 GiB");
    ck_assert_str_eq(first_remedy("use rtx-4090; use llama-3.1-70b; quant = \"Q3_K_M\"; context = 2048"),
                     "gpu_layers = 57");
    ck_assert_str_eq(
        first_remedy("use rtx-4090; use llama-3.1-70b; quant = \"Q3_K_M\"; context = 2048; target = 15 tok/s"),
        "devices = 2");
}

TEST(a_speed_is_mended_for_the_expected_speed_and_not_the_ceiling) {
    ck_assert_uint_ge(
        followed("use m4-10c; use qwen3-14b; quant = \"Q4_K_M\"; context = 4096; target = 20 tok/s", (Strings){0})
            .count,
        2);
}

TEST(a_near_miss_gets_advice_and_a_verdict_that_holds_gets_none) {
    const char *page = "use m4-10c; use llama-3.1-8b; quant = \"Q4_K_M\"; context = 4096; target = %g tok/s";
    double speed = number_in(text_format(arena, page, 1.0), "decode_speed in tok/s");
    ck_assert_uint_gt(followed(text_format(arena, page, speed * 1.02), (Strings){0}).count, 0);
    ck_assert_uint_eq(followed(text_format(arena, page, speed * 0.98), (Strings){0}).count, 0);
}

TEST(a_remedy_undoes_pins_and_earlier_settings_and_names_its_block) {
    ck_assert_str_eq(first_remedy("use rtx-3060; use qwen3-14b; quant = \"Q8_0\"; weights = 15.7 GB; context = 2048"),
                     "quant = \"Q5_K_M\" and weights = computed");
    assert_contains(first_remedy("@a; use rtx-4090; use qwen3-14b; context = 2048; @b from a; quant = \"F16\""),
                    "b.quant = ");
    const char *settings[] = {"memory = 8 GiB", "reserved = 1 GiB", "weight_bits = 4 bit", "target = 400 tok/s"};
    ck_assert_uint_gt(
        followed("use m1-8c; use llama-3.2-1b; context = 2048", (Strings){settings, COUNT_OF(settings)}).count, 0);
}

static const char *all_words(const char *blocks) {
    Strings texts = {0};
    RemedyList remedies = followed(blocks, (Strings){0});
    FOR_EACH (const Remedy, remedy, remedies)
        PUSH(arena, texts, remedy->text);
    return text_join(arena, &texts, "or");
}

TEST(the_words_of_a_remedy_tell_all_that_it_changes) {
    assert_contains(all_words("use m2-pro-19c; use qwen3-32b; quant = \"Q3_K_M\"; context = 2048; memory = 32 GiB;"
                              "target = 20 tok/s"),
                    ", without the memory set here");
    assert_contains(all_words("use rtx-3060; use qwen3-14b; quant = \"Q8_0\"; weights = 15.7 GB; context = 2048"),
                    "Use the Q5_K_M format, without the weights set here");
    assert_contains(all_words("use rtx-3060; use llama-3.1-8b; quant = \"Q3_K_M\"; context = 2048; devices = 2;"
                              "target = 100 tok/s"),
                    "Move to 2 ×");
    assert_contains(all_words("use h100-sxm; use llama-3.3-70b; replicas = 3; users = 8; prompt = 500; reply = 200"),
                    "Run one replica of 2 ×");
}

TEST(no_remedy_is_one_that_a_pin_or_a_range_would_spoil) {
    assert_contains(all_words("use rtx-5050; use lfm2-2.6b; quant = \"Q5_K_M\"; context = 8192; memory_needed = 30 GB"),
                    "Move to");
    assert_contains(
        all_words("use h100-sxm; use gpt-oss-20b; users = 300 ± 30% slider 1 .. 3000; prompt = 20000; reply = 1000"),
        "replicas");
}

TEST(a_budget_is_met_by_fewer_devices) {
    ck_assert_str_eq(first_remedy("use rtx-4090; use llama-3.1-8b; quant = \"Q4_K_M\"; context = 2048; devices = 4;"
                                  "price = 900 USD; need purchase_cost <= 2000 USD"),
                     "devices = 2");
}

TEST(a_cost_per_token_is_met_by_more_load) {
    const char *rented = "use llama-3.1-8b; rent = 2.5 USD/h; need cost_per_token <= 0.5 USD/Mtok; use h100-sxm;"
                         "prompt = 1000; reply = 300; runtime = \"vllm\"; %s";
    const char *const loads[][2] = {
        {"batch = 1", "streams at once"}, {"users = 2", "users at once"}, {"request_rate = 1 req/s", "req/s"}};
    for (size_t i = 0; i < COUNT_OF(loads); i++) {
        const char *page = text_format(arena, rented, loads[i][0]);
        assert_contains(all_words(page), loads[i][1]);
        ck_assert_ptr_null(strstr(last_verdict(page, (Strings){0})->text, "More replicas"));
    }
    const char *overloaded =
        "use l4; use mistral-7b-v0.1; runtime = \"vllm\"; prompt = 8000; reply = 800; rent = 2 USD/h;"
        "request_rate = 2 req/s; need cost_per_token <= 0.2 USD/Mtok";
    assert_contains(last_verdict(overloaded, (Strings){0})->text, "would break another limit");
    assert_contains(all_words("use rtx-4090; use llama-3.1-8b; quant = \"Q4_K_M\"; context = 1024;"
                              "need throughput >= 300 tok/s"),
                    "streams at once");
}

// 8.03 billion parameters at the 6.5625 bits of Q6_K are 6.59 GB.
TEST(a_remedy_tells_the_new_figure_of_the_need_that_bound_once) {
    const char *page = "use rtx-3060; use llama-3.1-8b; quant = \"Q8_0\"; context = 2048; prompt = 1500; need %s";
    RemedyList smaller = followed(text_format(arena, page, "weights <= 7 GB as \"Download\""), (Strings){0});
    assert_contains(smaller.items->text, "Q6_K");
    assert_contains(smaller.items->effect, "; “Download” is 6.59");
    RemedyList sooner = followed(text_format(arena, page, "first_token_time <= 0.5 s"), (Strings){0});
    assert_contains(sooner.items->effect, "to the first token");
    ck_assert_ptr_null(strstr(sooner.items->effect, "“"));
}

TEST(the_page_s_own_device_or_model_is_offered_only_with_its_figures_back) {
    const char *page = "use rtx-3060; use qwen3-14b; quant = \"Q4_K_M\"; context = 2048; target = 25 tok/s; %s";
    ck_assert_ptr_null(strstr(all_words(text_format(arena, page, "bandwidth = 50 GB/s")), "RTX 3060"));
    assert_contains(all_words(text_format(arena, page, "params = 20B")), "Run Qwen3 14B instead");
}

// The formulas give 30.6 tok/s here, so a change must more than make up for the measurement: 20 × 30.6 / 12 = 51.
TEST(no_remedy_holds_merely_by_discarding_a_measurement) {
    const char *page = "use rtx-3060; use qwen3-14b; quant = \"Q4_K_M\"; context = 2048; target = 20 tok/s;"
                       "decode_speed = 12 tok/s measured";
    RemedyList remedies = followed(page, (Strings){0});
    ck_assert_uint_ge(remedies.count, 1);
    FOR_EACH (const Remedy, remedy, remedies)
        ck_assert_double_ge(strtod(strstr(remedy->effect, "about ") + strlen("about "), NULL), 51);
}

TEST(a_pinned_job_or_server_gets_only_advice_that_can_be_set) {
    const char *job = all_words("@ x; use llama-3.1-8b; quant = \"Q4_K_M\"; context = 4096; target = 12 tok/s;"
                                "decode_speed = 10 tok/s measured; @ d; use rtx-3060; run x");
    ck_assert_msg(text_starts_with(job, "For “x”, run "), "%s", job);
    assert_contains(all_words("use h100-sxm; use llama-3.1-8b; prompt = 1000; reply = 300; users = 8;"
                              "decode_speed = 60 tok/s measured; need throughput >= 3000 tok/s"),
                    "without the decode speed set here");
}

TEST(a_strict_need_is_not_told_the_figure_that_failed) {
    assert_contains(last_verdict("use rtx-4090; use llama-3.1-8b; quant = \"Q4_K_M\"; context = 4096; price = 500 USD;"
                                 "need price < 500 USD",
                                 (Strings){0})
                        ->text,
                    "price of under 500");
}

TEST(users_are_not_told_to_set_the_batch) {
    ck_assert_ptr_null(strstr(all_words("use b200-sxm; use whisper-large-v3; users = 64; prompt = 500; reply = 200;"
                                        "target = 120 tok/s; context = 8192"),
                              "streams"));
}

// Two devices at a rent of r write 272 tok/s: 1 USD/Mtok × 272 tok/s × 3,600 s/h ÷ 2 = 0.49 USD/h.
TEST(a_cost_that_nothing_mends_is_told_the_rent_that_it_would_take) {
    assert_contains(last_verdict("use h100-pcie; use qwen2.5-32b; quant = \"BF16\"; devices = 2; users = 16;"
                                 "prompt = 2000; reply = 200; rent = 3 USD/h; need cost_per_token <= 1 USD/Mtok",
                                 (Strings){0})
                        ->text,
                    "It would take rent of at most 0.49");
}

TEST(the_second_change_of_a_pair_does_not_undo_the_first) {
    ck_assert_ptr_null(
        strstr(all_words("use snapdragon-x2-elite-extreme; use aya-expanse-8b; quant = \"Q8_0\"; context = 8192;"
                         "prompt = 1500; need first_token_time <= 10 s; target = 8 tok/s"),
               "format, and run it on the NPU"));
}

TEST(two_mild_changes_come_before_another_model_only_where_one_is_not_enough) {
    ck_assert_str_eq(
        first_remedy("use rtx-3090-ti; use codestral-22b; quant = \"F16\"; context = 65536; target = 50 tok/s"),
        "quant = \"Q3_K_M\" and context = 4096");
    RemedyList remedies = followed(
        "use m4-max-40c; use qwen3-30b-a3b; quant = \"Q4_K_M\"; context = 32000; target = 50 tok/s", (Strings){0});
    ck_assert_uint_eq(remedies.count, 3);
    ck_assert_ptr_nonnull(strstr(remedies.items[1].text, "instead"));
    ck_assert_ptr_nonnull(strstr(remedies.items[2].text, "Move to"));
}

// With 32 streams, no format moves the speed much. And a quantised cache cannot be tried without flash attention.
TEST(a_pair_is_found_although_one_of_its_changes_does_nothing_alone) {
    ck_assert_str_eq(first_remedy("use a100-sxm; use mistral-7b-v0.1; quant = \"F16\"; batch = 32; context = 8192;"
                                  "target = 100 tok/s"),
                     "quant = \"Q8_0\" and batch = 1");
    ck_assert_ptr_nonnull(strstr(all_words("use rtx-4090; use qwen3-32b; quant = \"Q3_K_M\"; context = 49152;"
                                           "prompt = 48000; flash_attention = false; target = 10 tok/s"),
                                 "Turn flash attention on, and keep the cache as Q8_0"));
}

TEST(a_model_is_replaced_only_by_one_that_does_its_job) {
    const char *speech = all_words("use raspberry-pi-5; use whisper-large-v3; target = 4 steps/s");
    ck_assert_ptr_nonnull(strstr(speech, "Run Whisper"));
    ck_assert_msg(strstr(speech, "Move to") && !strstr(speech, "Apple A") && !strstr(speech, "Snapdragon 8"), "%s",
                  speech);
    const char *others[] = {"use rtx-4070-ti; use whisper-tiny; batch = 64; context = 131072",
                            "use rtx-3060; use flux.1; context = 1"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        ck_assert_ptr_null(strstr(all_words(others[i]), "instead"));
}

TEST(an_image_model_is_offered_a_format_or_a_device) {
    // 11.9B weights at Q8_0's 8.5 bits take 11.8 GiB, and the card has 11.5 GiB to give.
    ck_assert_str_eq(first_remedy("use rtx-3060; use flux.1"), "quant = \"Q6_K\"");
    ck_assert_ptr_nonnull(strstr(all_words("use m4-10c; use sdxl; target = 2 steps/s"), "Move to"));
}

TEST(advice_for_a_page_without_a_context_brings_one) {
    RemedyList remedies = followed("use m4-10c; use qwen3-14b; quant = \"Q4_K_M\"; target = 20 tok/s", (Strings){0});
    ck_assert_uint_ge(remedies.count, 2);
    FOR_EACH (const Remedy, remedy, remedies)
        ck_assert_ptr_nonnull(strstr(remedy->text, "with a context of 4,096 tokens"));
    ck_assert_ptr_null(
        strstr(all_words("use m4-10c; use qwen3-14b; quant = \"Q4_K_M\"; target = 20 tok/s; context = 4096"),
               "with a context"));
}

TEST(a_power_budget_that_the_page_sets_is_not_evaded) {
    const char *card = "use rx-7900-xtx; use devstral-small-24b; quant = \"Q4_K_M\"; context = 4096; target = 40 tok/s";
    const Verdict *starved = last_verdict(text_format(arena, "%s; power_budget = 8 W", card), (Strings){0});
    ck_assert_int_eq(starved->tone, TONE_FALLS_SHORT);
    ck_assert_str_eq(starved->binding, "power");
    ck_assert_ptr_null(strstr(starved->text, "Split it"));
    const Verdict *doubtful = last_verdict("use gb200-sxm; use llama-3.1-8b; quant = \"Q4_K_M\"; context = 65536;"
                                           "target = 20 tok/s; power_budget = 128 W",
                                           (Strings){0});
    ck_assert_int_eq(doubtful->tone, TONE_OPEN);
    ck_assert_ptr_null(strstr(doubtful->text, "Split it"));
    ck_assert_int_eq(last_verdict(text_format(arena, "%s; power_budget = 300 W", card), (Strings){0})->tone,
                     TONE_HOLDS);
    const char *words =
        all_words("use m1-pro-16c; use llama-3.1-8b; quant = \"Q4_K_M\"; context = 4096; target = 20 tok/s;"
                  "power_budget = 10 W");
    ck_assert_msg(!strstr(words, "without the power") && !strstr(words, "RTX") && !strstr(words, "Radeon RX"), "%s",
                  words);
}

TEST(another_model_or_device_does_not_keep_the_offload_of_the_first) {
    RemedyList remedies = followed("use rtx-5070-ti-laptop; use qwen3.5-27b; quant = \"Q5_K_M\"; context = 8192;"
                                   "target = 20 tok/s; gpu_layers = 4",
                                   (Strings){0});
    ck_assert_uint_ge(remedies.count, 2);
    FOR_EACH (const Remedy, remedy, remedies)
        ck_assert_msg(!strstr(remedy->effect, "system memory"), "%s", remedy->text);
}

static const char JOBS[] = "@ chat; use llama-3.1-8b; quant = \"Q8_0\"; context = 4096; @ speech; use whisper-large-v3;"
                           "@ both; use m4-10c; run chat, speech";

// 8.5 GB of weights and 3.1 GB leave nothing of the 11.5 GB that the GPU may take.
TEST(jobs_that_do_not_fit_together_are_offered_a_change_to_one_of_them) {
    ck_assert_str_eq(first_remedy(JOBS), "chat.quant = \"Q6_K\"");
    ck_assert_ptr_nonnull(strstr(all_words(JOBS), "For “speech”, use the"));
}

static const char *beside_speech(const char *job, const char *host) {
    return text_format(
        arena, "@ chat; %s; @ speech; use whisper-small; target = 1 steps/s; @ both; run chat, speech; %s", job, host);
}

TEST(a_job_is_offered_another_model_and_needs_read_that) {
    const char *job = "use llama-3.1-70b; quant = \"Q4_K_M\"; context = 4096";
    ck_assert_ptr_nonnull(strstr(all_words(beside_speech(job, "use a18-pro")), "For “chat”, run"));
    ck_assert_ptr_null(strstr(all_words(beside_speech(job, "use a18-pro; need chat.params >= 60B")), "instead"));
    const char *words = all_words(beside_speech("use llama-3.2-3b; quant = \"Q4_K_M\"; context = 4096",
                                                "use m2-8c; need both.chat.expected_rate >= 30 tok/s"));
    ck_assert_msg(strstr(words, "instead") && strstr(words, "Move to"), "%s", words);
}

TEST(jobs_are_not_moved_to_a_device_that_their_runtime_cannot_use) {
    const char *jobs = beside_speech("use llama-3.2-3b; runtime = \"qnn\"; context = 4096; target = 25 tok/s",
                                     "use snapdragon-8-gen-3");
    ck_assert_uint_ge(followed(jobs, (Strings){0}).count, 1);
    ck_assert_str_eq(
        text_when(jobs, "count(over device in all where chip_maker == \"apple\" and known(jobs_memory))", NULL), "0");
}

TEST(the_needs_of_a_job_join_the_verdict_of_the_block_that_runs_it) {
    const char *words = all_words(beside_speech(
        "use llama-3.1-8b; quant = \"Q8_0\"; context = 32Ki; need context >= 32Ki; need weight_bits >= 8 bit",
        "use rtx-4070"));
    ck_assert_msg(strstr(words, "cache") && !strstr(words, "format") && !strstr(words, "shorten"), "%s", words);
    const Verdict *slow = last_verdict(
        beside_speech(
            "use llama-3.2-3b; quant = \"Q4_K_M\"; context = 4Ki; prompt = 3000; need first_token_time <= 1 s",
            "use m2-8c"),
        (Strings){0});
    ck_assert_int_eq(slow->tone, TONE_FALLS_SHORT);
    ck_assert_str_eq(slow->binding, "Time to first token (chat)");
}

// The model is 20 GB, and the Mac has 17 GB for its GPU and its CPU together.
TEST(what_jobs_offload_must_fit_in_system_memory) {
    const char *job = "use qwen3-32b; quant = \"Q4_K_M\"; context = 4096; gpu_layers = 20";
    const char *hosts[] = {"use m4-10c", "use rtx-4090; spill_memory = 8 GB"};
    for (size_t i = 0; i < COUNT_OF(hosts); i++)
        ck_assert_str_eq(last_verdict(beside_speech(job, hosts[i]), (Strings){0})->binding, "system memory");
    ck_assert_int_eq(last_verdict(beside_speech(job, "use rtx-4090; spill_memory = 32 GB"), (Strings){0})->tone,
                     TONE_HOLDS);
    ck_assert_str_eq(first_remedy(beside_speech(job, hosts[1])), "chat.gpu_layers = 65");
}

// In Q8_0 the two take 30.3 GiB of 23.5. Q6_K saves 5.2 of that, and Q5_K_M 7.5; one job alone would need Q3_K_M.
TEST(jobs_share_a_mild_step_unless_one_job_s_is_enough) {
    const char *page =
        "@ chat; use qwen3-14b; quant = \"Q8_0\"; context = 16384; @ coder; use qwen3-8b; quant = \"Q8_0\";"
        "context = %d; @ both; use rtx-4090; run chat, coder";
    const Remedy *shared = followed(text_format(arena, page, 32768), (Strings){0}).items;
    ck_assert_str_eq(shared->text, "For “chat” and “coder”, use the Q5_K_M format");
    assert_contains(shared->effect, "for all jobs");
    ck_assert_str_eq(first_remedy(text_format(arena, page, 2048)), "chat.quant = \"Q6_K\"");
}

// Each job takes 0.8 GB or more, and the card has 12 GiB.
TEST(many_jobs_are_advised_within_a_small_part_of_the_page_s_steps) {
    for (int count = 12; count <= 100; count += 88) {
        Buffer jobs = {.arena = arena}, names = {.arena = arena};
        for (int i = 0; i < count; i++) {
            buffer_addf(&jobs, "@ j%d; use llama-3.2-1b; quant = \"Q8_0\"; context = 8192;", i);
            buffer_addf(&names, "%sj%d", i ? ", " : "", i);
        }
        const Trial *trial = trial_run(
            text_format(arena, "%s @ all; use rtx-3060; run %s; show verdict", buffer_text(&jobs), buffer_text(&names)),
            NULL, NULL);
        const Sheet *sheet = workbook_sheet(trial->workbook);
        ck_assert_uint_eq(trial->diagnostics.errors, 0);
        ck_assert_uint_ge(sheet->scenarios.items[count]->remedies->count, 1);
        ck_assert_uint_lt(sheet->steps + sheet->advice_steps, STEP_LIMIT / 4);
    }
}

// Each trial sweeps 5,000 contexts again, and nothing is that fast.
TEST(a_costly_need_gets_its_verdict_and_leaves_the_page_its_steps) {
    const Trial *trial = trial_run("use rtx-4090; use qwen3-8b; quant = \"Q8_0\"; context = 8192; show verdict;"
                                   "need mean(decode_speed over context from 1 to 5000 every 1) >= 90000 tok/s",
                                   NULL, NULL);
    const Sheet *sheet = workbook_sheet(trial->workbook);
    ck_assert_uint_eq(trial->diagnostics.errors, 0);
    ck_assert_int_eq(sheet->scenarios.items[0]->verdict->tone, TONE_FALLS_SHORT);
    ck_assert_uint_lt(sheet->advice_steps, STEP_LIMIT / 2);
    ck_assert_uint_lt(sheet->steps, sheet->advice_steps);
    workbook_brief(trial->workbook);
    ck_assert_uint_lt(sheet->steps, STEP_LIMIT / 2);
}

TEST(jobs_get_the_mild_remedies_too) {
    ck_assert_ptr_nonnull(
        strstr(all_words(beside_speech("use llama-3.2-3b; quant = \"Q4_K_M\"; context = 4096; target = 15 tok/s",
                                       "use snapdragon-8-gen-3")),
               "with QNN"));
    ck_assert_ptr_nonnull(
        strstr(first_remedy(beside_speech(
                   "use qwen3-30b-a3b; quant = \"Q4_K_M\"; context = 4096; cpu_expert_layers = 10", "use rtx-3060")),
               "chat.cpu_expert_layers = 2"));
    ck_assert_ptr_nonnull(strstr(first_remedy(beside_speech("use qwen3-14b; quant = \"Q4_K_M\"", "use rtx-4060")),
                                 "chat.context = 4096"));
}

TEST(each_runtime_is_offered_a_format_of_its_own) {
    ck_assert_str_eq(
        first_remedy("use a18-pro; use llama-3.1-8b; runtime = \"coreml\"; weight_bits = 8 bit; context = 2048"),
        "weight_bits = 4 bit");
    ck_assert_str_eq(first_remedy("use m4-pro-20c; use flux.1; runtime = \"mlx\"; memory = 24 GiB"),
                     "quant = \"mlx-8bit\"");
    ck_assert_ptr_nonnull(strstr(first_remedy("use l40s; use llama-3.3-70b; quant = \"FP8\"; runtime = \"vllm\"; "
                                              "context = 2048; need all_devices <= 1; need memory <= 48 GiB"),
                                 "awq-4bit"));
}

TEST(a_poor_offload_is_mended_and_not_carried_along) {
    ck_assert_ptr_nonnull(
        strstr(all_words("use rtx-4070; use qwen3-32b; quant = \"Q4_K_M\"; context = 8192; gpu_layers = 50"),
               "nothing on the CPU"));
    ck_assert_ptr_nonnull(strstr(
        first_remedy(
            "use rtx-3060; use qwen3-30b-a3b; quant = \"Q4_K_M\"; context = 8192; gpu_layers = 24; target = 30 tok/s"),
        "gpu_layers = 49 and cpu_expert_layers = "));
}

TEST(a_mac_is_not_swapped_for_a_far_slower_board) {
    ck_assert_ptr_nonnull(strstr(all_words("use m1-8c; use gpt-oss-20b; context = 8192"), "Move to Apple"));
}

TEST(the_verdict_blames_what_is_at_fault) {
    const char *card = "use rtx-4090; use llama-3.1-8b; quant = \"Q4_K_M\"; context = 4096; power_budget = 150 W";
    ck_assert_str_eq(last_verdict(text_format(arena, "%s; target = 135 tok/s", card), (Strings){0})->binding, "power");
    ck_assert_str_eq(last_verdict(text_format(arena, "%s; target = 190 tok/s", card), (Strings){0})->binding,
                     "bandwidth");
    const char *fleet =
        "use h100-sxm; use llama-3.3-70b; quant = \"FP8\"; devices = 2; users = 200; prompt = 2000; reply = 500";
    ck_assert_ptr_nonnull(strstr(
        last_verdict(text_format(arena, "%s; target = 30 tok/s; need all_devices <= 8", fleet), (Strings){0})->text,
        "would break another limit"));
    ck_assert_ptr_nonnull(strstr(last_verdict(text_format(arena, "%s; target = 300 tok/s", fleet), (Strings){0})->text,
                                 "would not help"));
}

TEST(no_advice_leaves_under_a_token_a_second_or_no_room_for_a_reply) {
    const char *crawling[] = {"use rk3576; use glm-5; quant = \"Q8_0\"; context = 32000",
                              "use rtx-a4000; use glm-4.5; quant = \"Q4_K_M\"; context = 65536"};
    for (size_t i = 0; i < COUNT_OF(crawling); i++) {
        RemedyList remedies = followed(crawling[i], (Strings){0});
        ck_assert_uint_ge(remedies.count, 1);
        FOR_EACH (const Remedy, remedy, remedies)
            ck_assert_ptr_null(strstr(remedy->effect, "about 0."));
    }
    const char *block = "use rtx-4060; use jais-6.7b; quant = \"Q4_K_M\"; batch = 2; context = 16384; prompt = 2000";
    ck_assert_ptr_null(strstr(all_words(block), "context to 2,048"));
    ck_assert_ptr_nonnull(strstr(all_words(text_format(arena, "%s; reply = 40", block)), "context to 2,048"));
}

TEST(a_note_asks_only_for_what_is_lacking_and_possible) {
    const char *model = "use llama-3.1-8b; quant = \"mlx-4bit\"; context = 4096";
    ck_assert_ptr_nonnull(
        strstr(last_verdict(text_format(arena, "use m4-10c; %s", model), (Strings){0})->text, "runtime = "));
    const char *on_a_card = last_verdict(text_format(arena, "use rtx-4090; %s", model), (Strings){0})->text;
    ck_assert_ptr_null(strstr(on_a_card, "runtime = "));
    ck_assert_ptr_nonnull(strstr(on_a_card, "does not read this format"));
    const char *served =
        last_verdict("use h100-sxm; use llama-3.1-8b; quant = \"FP8\"; context = 4096; users = 4; prompt = 500",
                     (Strings){0})
            ->text;
    ck_assert_ptr_nonnull(strstr(served, "Without a reply, speeds"));
}

static uint64_t random_state = 14;

static size_t pick(size_t count) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(random_state >> 33) % count;
}

static const char *pick_preset(PresetKind kind) {
    Presets all = library_presets(arena, trial_library());
    for (;;) {
        const Preset *preset = all.items[pick(all.count)];
        // An unlisted device has no figures to judge.
        if (preset->kind == kind && !text_starts_with(preset->name, "own-"))
            return preset->name;
    }
}

TEST(nine_in_ten_that_do_not_hold_get_a_remedy_and_every_remedy_works) {
    const char *const quants[] = {"F16", "Q8_0", "Q6_K", "Q4_K_M", "Q4_0", "Q3_K_M"};
    const char *const extras[] = {"",
                                  "target = 10 tok/s",
                                  "target = 30 tok/s",
                                  "target = 100 tok/s",
                                  "batch = 8",
                                  "prompt = 2000; need first_token_time <= 2 s"};
    size_t failing = 0, mended = 0;
    for (int i = 0; i < 120; i++) {
        const char *device = pick_preset(PRESET_DEVICE), *model = pick_preset(PRESET_MODEL),
                   *quant = quants[pick(COUNT_OF(quants))];
        int context = 2048 << pick(7);
        const char *page = text_format(arena, "use %s; use %s; quant = \"%s\"; context = %d; %s", device, model, quant,
                                       context, extras[pick(COUNT_OF(extras))]);
        failing += last_verdict(page, (Strings){0})->tone != TONE_HOLDS;
        mended += followed(page, (Strings){0}).count > 0;
    }
    ck_assert_uint_gt(failing, 50);
    ck_assert_msg(mended * 10 >= failing * 9, "%zu of %zu got a remedy", mended, failing);
}
